#include "fluid/flip/stress_solve.hpp"

namespace myriad::fluid::flip {
namespace {

// Cells. Deeper in the grains, the liquid's pressure counts as theirs.
constexpr std::uint32_t soaking_depth = 16;

Tasks soaking(GridKernels& kernels) {
  Tasks all;
  for (std::uint32_t sweep = 0; sweep < soaking_depth; ++sweep) {
    const char* from = sweep % 2 == 0 ? "soaking" : "further";
    const char* to = sweep % 2 == 0 ? "further" : "soaking";
    all.push_back(kernels.over_cells_and_exchange(
        "materials/soak", {{space::route::rim, {to}}},
        {{"sweep", kernels.constants(sweep)}, {"soaking", kernels[from]}, {"further", kernels[to]}}));
  }
  return all;
}

}  // namespace

Tasks stress_solve(GridKernels& kernels, const Model& model, const SolidCoupling& coupling) {
  const Fields& fields = kernels.fields();
  const gpu::Bindings swapped =
      fields.bind_as("normal_stress", "earlier_normal") + fields.bind_as("shear_stress", "earlier_shear") +
      fields.bind_as("earlier_normal", "normal_stress") + fields.bind_as("earlier_shear", "shear_stress");
  const auto faces_of = [](const std::vector<const char*>& names) {
    return GridKernels::Halos{{space::route::faces, names}};
  };
  const auto flow = [&](const gpu::Bindings& stress) {
    Tasks all = coupling.relaxation(kernels, stress + fields.bind_as("predicted", "unstressed"));
    all.push_back(kernels.over_cells_and_exchange("materials/flow", faces_of({"velocities"}), stress));
    return all;
  };
  const auto iteration = [&](const gpu::Bindings& stress, const GridKernels::Halos& written) {
    Tasks all = flow(stress);
    append(all, {kernels.over_cells_and_exchange(
                     "materials/trial", {{space::route::rim, {"trial_normal", "trial_shear"}}}, stress),
                 kernels.over_cells_and_exchange("materials/return_stress", written, stress)});
    return all;
  };
  const GridKernels::Halos stresses = faces_of({"normal_stress", "shear_stress"});
  Tasks two_iterations = iteration({}, faces_of({"earlier_normal", "earlier_shear"}));
  append(two_iterations, iteration(swapped, stresses));

  Tasks all = model.shaders.soaked ? soaking(kernels) : Tasks{};
  append(all, {kernels.exchange(faces_of({"nozzles"})),
               kernels.over_cells_and_exchange("materials/open_faces", faces_of({"face_kinds", "free_flow"})),
               kernels.over_cells("materials/open_nodes", fields.bind_as("velocities", "transferred")),
               kernels.over_cells("materials/open_pressures", fields.bind_as("velocities", "free_flow")),
               kernels.over_cells("materials/open_stress"),
               kernels.over_cells_and_exchange("materials/open_stress", stresses, swapped)});
  for (std::uint32_t done = 0; done < model.stress_iterations; done += 2) append(all, two_iterations);
  append(all, flow({}));
  append(all,
         {kernels.over_cells("materials/slow_films"), kernels.over_cells("materials/apply_stress"),
          kernels.over_cells_and_exchange("materials/hand_pressure", faces_of({"predicted", "correction"})),
          kernels.over_cells("materials/restate")});
  return all;
}

}  // namespace myriad::fluid::flip
