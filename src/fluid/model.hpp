#pragma once

#include <bit>
#include <map>

#include "fluid/friction.hpp"
#include "fluid/records.hpp"
#include "fluid/zones.hpp"
#include "gpu/context.hpp"
#include "gpu/program.hpp"
#include "space/store/encoding.hpp"

namespace myriad::solids {
class Solids;
}

namespace myriad::fluid {

class Solver;
struct SolverSetting;

/// For Model::describe_fault.
inline constexpr const char* squeeze_causes =
    "an emitter flows into a vessel that is full, or a solid presses on water that has no way out";

/// Roughly where the water is.
struct WetRegion {
  std::vector<geometry::CellBox> boxes;
  double loose_particles = 0;  ///< Those that are elsewhere
  int ranks = 1;               ///< That share it
};

/// Everything that follows from a valid scene before any particle exists. Each method of solving has its own
/// kind, which declares its cell, its channels and its halo.
struct Model {
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  std::uint64_t to_ticks(double seconds) const;
  double particles_per_cell() const;
  int vertical_axis() const { return static_cast<int>(record.vertical_axis); }
  /// Pa
  double pressure(double compression) const {
    return rest_density * reference_speed * reference_speed * compression;
  }
  std::uint32_t material_of(const space::StoredParticle& particle) const {
    return std::bit_cast<std::uint32_t>(particle.payload.w) & encoding.tag_mask();
  }
  /// kg/m^3
  virtual double density(const space::StoredParticle& particle) const = 0;

  /// See System.
  virtual bool can_meet(const Body& /*body*/) const { return true; }

  /// The solver's scratch for each slot of the largest chunk.
  virtual std::uint64_t bytes_per_slot() const = 0;
  /// What the solver takes on the GPU besides.
  virtual double solver_bytes(const WetRegion& /*wet*/) const { return 0; }
  /// The solver's constants by the names of their bindings.
  virtual std::map<std::string, gpu::Buffer> upload(gpu::Context& context) const = 0;
  /// "probe_solids", which looks at the solids around a probe, or "probe_gather", which sums the particles.
  virtual gpu::Shader probe_shader(const char* name, bool solids, const std::string& declarations) const = 0;
  virtual std::unique_ptr<Solver> make_solver(const SolverSetting& setting) const = 0;
  /// What is wrong with the particle at fault, and the likely cause.
  virtual std::string describe_fault(const StepReductions& reductions) const = 0;

  geometry::Grid grid;
  geometry::Obstacles obstacles;
  geometry::Variant variant;
  std::vector<MaterialValues> materials;
  double spacing;            ///< m
  double rest_density;       ///< kg/m^3, of the densest material
  double expected_speed;     ///< m/s; the highest that the scene's energy allows
  double reference_speed;    ///< m/s; the scale of the compression
  double sound_speed = 0;    ///< m/s; 0 if the fluid is incompressible
  double acoustic_time = 0;  ///< s; see system::Liquid
  double speed_limit = 0;    ///< m/s
  Zones zones;
  Friction friction;
  bool sleeps;
  bool is_on_grid =
      false;          ///< Whether it takes long steps, and meets fixed boxes and spheres as collision shapes
  bool meets_solids;  ///< Whether it meets solids other than its obstacles
  std::string step_material;  ///< See Estimate
  FluidRecord record;
  space::Schema schema;
  space::Encoding encoding;
  space::TableShape table;
  std::uint64_t ample_slots_in_pages = ~std::uint64_t{0};  ///< Of the scratch list

 protected:
  /// The reference speed is ten times the expected one, unless it is given. `least_sink` (m) is the thinnest
  /// that the method drains through.
  Model(const Scene& scene, const geometry::Grid& cells, std::optional<double> given_speed,
        double least_sink);
  /// In m/s and s. It completes the record, the schema and the encoding.
  void set_limits(const Scene& scene, double speed, double longest_step, bool has_states = false);
};

/// A model on the GPU, with the `reductions` that its particles report to. The bindings include those of the
/// scene's solids, if it has any.
struct ModelBuffers {
  ModelBuffers(gpu::Context& on, const Model& model, solids::Solids* scene_solids);

  gpu::Bindings bindings() const;
  /// Waits for the GPU, and leaves on each rank what the particles of all have reported.
  StepReductions reduce_over_ranks() const;

  gpu::Context* context;
  std::map<std::string, gpu::Buffer> constants;
  gpu::Buffer reductions;
  solids::Solids* solids;
};

}  // namespace myriad::fluid
