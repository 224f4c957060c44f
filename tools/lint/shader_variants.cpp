// Prints every shader in every variant, as a JSON list of {name, wgsl}.
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "compute/scan.hpp"
#include "fluid/probes.hpp"
#include "fluid/seeder.hpp"
#include "fluid/solver.hpp"
#include "render/view.hpp"

namespace {

using myriad::gpu::Shader;

std::set<Shader> all_shaders() {
  std::set<Shader> all;
  const auto add = [&](const std::vector<Shader>& more) { all.insert(more.begin(), more.end()); };
  add(myriad::compute::Scan::shaders());
  add(myriad::space::Partition::shaders());
  for (const myriad::geometry::Variant& variant : myriad::geometry::Variant::all()) {
    add(myriad::space::Neighbourhoods::shaders(variant));
    add(myriad::fluid::Solver::shaders(variant));
    add({myriad::fluid::Seeder::shader(variant)});
    add(myriad::fluid::Probes::shaders(variant));
    add(myriad::render::shaders(variant));
  }
  return all;
}

int print_shaders() {
  const std::set<Shader> shaders = all_shaders();
  for (const auto& [file, text] : myriad::gpu::embedded_shaders()) {
    const bool has_entry =
        text.find("@compute") != std::string_view::npos || text.find("@vertex") != std::string_view::npos;
    if (has_entry && std::ranges::count(shaders, file, &Shader::file) == 0) {
      std::cerr << file << " has an entry point, but is missing from " << __FILE__ << '\n';
      return 1;
    }
  }
  nlohmann::json list = nlohmann::json::array();
  for (const Shader& shader : shaders)
    list.push_back({{"name", shader.file}, {"wgsl", myriad::gpu::compose(shader).wgsl}});
  std::cout << list;
  return 0;
}

}  // namespace

int main() {
  try {
    return print_shaders();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
