#pragma once

#include <string>
#include <vector>

namespace myriad::test {

/// One grid, as GDAL, ArcGIS under Windows with decimal commas, and a program that wraps its lines save it.
inline std::vector<std::string> esri_grids() {
  return {
      "ncols        3\nnrows        2\nxllcorner    512000.000000000000\nyllcorner    5403000.000000000000\n"
      "cellsize     0.500000000000\nNODATA_value  -3.4028234663852885981e+38\n 1.5 2 3\n 4 -3.40282e+38 6\n",
      "\xEF\xBB\xBF"
      "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 512000,25\r\nYLLCENTER 5403000,25\r\nCELLSIZE 0,5\r\nNODATA_VALUE "
      "-1\r\n"
      "1,5\t2\t3 \r\n\r\n4\t-1\t6 \r\n\x1A",
      "nrows 2\nncols 3\nxllcorner 5.12e5\nyllcorner 5403000\ndx 0.5\ndy 0.5\n1.5 2\n3 4\n-9999 6"};
}

/// Three by two samples of 16 bits, with a gamma of 1 / 2.2: 0, 257 and 3 above 4, 32768 and 65535.
inline std::string grey_png() {
  using std::string_literals::operator""s;
  return "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x03\x00\x00\x00\x02"
         "\x10\x00\x00\x00\x00\xE8\x8F\xE5\x85\x00\x00\x00\x04\x67\x41\x4D\x41\x00\x00\xB1\x8F\x0B\xFC\x61"
         "\x05\x00\x00\x00\x16\x49\x44\x41\x54\x78\x9C\x63\x60\x60\x60\x64\x64\x60\x66\x60\x60\x69\x60\xF8"
         "\xFF\x1F\x00\x05\x4C\x02\x88\x84\x64\xE2\xB4\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82"s;
}

}  // namespace myriad::test
