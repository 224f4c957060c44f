#include "hydraulics/wave_theory.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace myriad::hydraulics {

using std::numbers::pi;

double wavenumber(double frequency, double depth, double gravity) {
  const double deep = frequency * frequency * depth / gravity;
  double kd = deep / std::sqrt(std::tanh(deep));
  for (int newton = 0; newton < 6; ++newton) {
    const double tanh = std::tanh(kd);
    kd -= (kd * tanh - deep) / (tanh + kd * (1 - tanh * tanh));
  }
  return kd / depth;
}

double solitary_decay(double height, double depth) {
  return std::sqrt(0.75 * height / (depth + height)) / depth;
}

PistonResponse::PistonResponse(double frequency, double depth, double gravity)
    : progressive{wavenumber(frequency, depth, gravity), 0} {
  constexpr int modes = 30;
  const double kd = progressive.wavenumber * depth;
  progressive.gain = 2 * std::tanh(kd) / (1 + 2 * kd / std::sinh(2 * kd));
  for (int mode = 1; mode <= modes; ++mode) {
    double root = mode * pi;  // Of x tan(x) = -omega^2 d / g
    for (int iteration = 0; iteration < 20; ++iteration)
      root = mode * pi - std::atan(frequency * frequency * depth / (gravity * root));
    evanescent.push_back({root / depth, 4 * std::pow(std::sin(root), 2) / (std::sin(2 * root) + 2 * root)});
  }
}

// Each frequency lies at random in its band, so the sea never repeats.
std::vector<Component> jonswap_sea(double height, double peak, double enhancement, double highest,
                                   std::uint64_t seed) {
  constexpr int bands = 200;
  const double lowest = 0.6 * peak;
  std::mt19937_64 bits(seed);
  // The standard's distributions differ between libraries.
  const auto uniform = [&] { return static_cast<double>(bits() >> 11U) * 0x1p-53; };
  std::vector<Component> sea;
  double variance = 0;
  for (int band = 0; band < bands; ++band) {
    const double frequency = std::lerp(lowest, highest, (band + uniform()) / bands);
    const double ratio = frequency / peak;
    const double nearness = std::exp(-0.5 * std::pow((ratio - 1) / (ratio < 1 ? 0.07 : 0.09), 2));
    const double density =
        std::pow(ratio, -5) * std::exp(-1.25 * std::pow(ratio, -4)) * std::pow(enhancement, nearness);
    sea.push_back({frequency, std::polar(std::sqrt(density), 2 * pi * uniform())});
    variance += density / 2;
  }
  for (Component& wave : sea) wave.amplitude *= height / (4 * std::sqrt(variance));
  return sea;
}

}  // namespace myriad::hydraulics
