#pragma once
// Waves on water of a uniform depth, in SI units. Frequencies are angular.

#include <complex>
#include <cstdint>
#include <vector>

namespace myriad::hydraulics {

/// By the dispersion relation, omega^2 = g k tanh(k d).
double wavenumber(double frequency, double depth, double gravity);

/// 1/m; a solitary wave is H sech^2(decay x), by Rayleigh (1876).
double solitary_decay(double height, double depth);

/// What a piston that moves as Re(exp(i omega t)) makes (Biesel & Suquet 1951). At a distance x, the level is
/// the real part of exp(i omega t) (i gain exp(-i k x) + sum of gain_j exp(-k_j x)).
struct PistonResponse {
  PistonResponse(double frequency, double depth, double gravity);

  struct Mode {
    double wavenumber;
    double gain;
  };
  Mode progressive;
  std::vector<Mode> evanescent;
};

/// One wave of a sea, whose level is Re(amplitude exp(i frequency t)).
struct Component {
  double frequency;
  std::complex<double> amplitude;
};

/// The JONSWAP spectrum (Hasselmann et al. 1973), cut off above the `highest` frequency, with random phases.
/// The variance of the level is a sixteenth of the squared height.
std::vector<Component> jonswap_sea(double height, double peak, double enhancement, double highest,
                                   std::uint64_t seed);

}  // namespace myriad::hydraulics
