#include <algorithm>
#include <cmath>

#include "io/plot/figure.hpp"
#include "io/scene/time_table.hpp"

namespace myriad::io {
namespace {

Quantity quantity_of(const Curve& curve, const std::string& unit) {
  static const std::vector<Quantity> kinds{
      {{"m"}, {{"m", 1}, {"cm", 100}, {"mm", 1000}}, "m, cm or mm"},
      {{"m/s"}, {{"m/s", 1}, {"cm/s", 100}, {"mm/s", 1000}}, "m/s, cm/s or mm/s"},
      {{"Pa"},
       {{"Pa", 1}, {"hPa", 1e-2}, {"mbar", 1e-2}, {"kPa", 1e-3}, {"bar", 1e-5}},
       "Pa, hPa, kPa, mbar or bar"},
      {{"N"}, {{"N", 1}, {"kN", 1e-3}}, "N or kN"},
      {{"m\u00B3"}, {{"m\u00B3", 1}, {"m3", 1}, {"m^3", 1}, {"l", 1000}}, "m^3 or l"},
      {{"m\u00B3/s"}, {{"m\u00B3/s", 1}, {"m3/s", 1}, {"m^3/s", 1}, {"l/s", 1000}}, "m^3/s or l/s"}};
  const auto kind =
      std::ranges::find_if(kinds, [&](const Quantity& one) { return one.names.front() == unit; });
  Quantity quantity = kind != kinds.end() ? *kind : Quantity{{}, {{unit, 1}}, "that of the curve, or none"};
  quantity.names = {curve.name};
  return quantity;
}

}  // namespace

void add_measurements(std::vector<Figure>& figures, const std::filesystem::path& table) {
  TableForm form{.quantities = {},
                 .bare_row = "of no use; name the time and the curves in a header",
                 .is_partial = true};
  std::vector<Curve*> curves;
  for (Figure& figure : figures) {
    for (Panel& panel : figure.panels) {
      for (Curve& curve : panel.curves) {
        form.quantities.push_back(quantity_of(curve, panel.unit));
        curves.push_back(&curve);
      }
    }
  }
  for (const TableRow& row : load_time_table(table, form))
    for (std::size_t curve = 0; curve < curves.size(); ++curve)
      if (!std::isnan(row[curve + 1])) curves[curve]->measured.push_back({row[0], row[curve + 1]});
}

}  // namespace myriad::io
