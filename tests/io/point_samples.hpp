#pragma once

#include "mesh_samples.hpp"

namespace myriad::test {

// Each file has one point at (1, 2, 3), with a velocity of (4, 5, 6).

inline Samples legacy_vtk_samples() {
  const std::string head = "# vtk DataFile Version 4.2\nx\nASCII\nDATASET POLYDATA\n";
  const std::string point = "POINTS 1 float\n1 2 3\nPOINT_DATA 1\n";
  const std::string velocity = "VECTORS velocity double\n4 5 6\n";
  const std::string binary = replaced(head, "ASCII", "BINARY") + "POINTS 1 char\n\1\2\3\nPOINT_DATA 1\n";
  const std::string binary_velocity = "\nVECTORS velocity char\n\4\5\6\n";
  return {{"strings.vtk", head + "FIELD FieldData 1\nnames 1 2 string\nPOINTS\n\n" + point +
                              "FIELD f 1\nname 1 1 string\na%20b\n" + velocity},
          {"bits.vtk", head + point + "SCALARS wet bit\nLOOKUP_TABLE default\n1\n" + velocity},
          {"tensors.vtk",
           head + point + "TENSORS6 stress float\n1 2 3 4 5 6\nTENSORS strain float\n1 2 3 4 5 6 7 8 9\n" +
               velocity},
          {"binary_strings.vtk", binary + "FIELD f 1\nname 1 1 string\n\xC3\x61\nb" + binary_velocity},
          {"binary_bits.vtk", binary + "FIELD f 1\nwet 9 1 bit\n\x80\x80" + binary_velocity}};
}

inline Samples xml_vtk_samples() {
  const auto file = [](const std::string& type, const std::string& points, const std::string& velocity,
                       const std::string& more = "") {
    return "<?xml version='1.0'?>\n<VTKFile type='" + type + "' byte_order='LittleEndian'><" + type +
           "><Piece NumberOfPoints='1'><PointData><DataArray type='String' Name='name' format='ascii'>97 "
           "0</DataArray>"
           "<DataArray type='Int8' Name='Velocity' NumberOfComponents='3' " +
           velocity + "</DataArray></PointData><Points><DataArray type='Int8' NumberOfComponents='3' " +
           points + "</DataArray></Points></Piece></" + type + ">" + more + "</VTKFile>\n";
  };
  const std::string appended = "format='appended' offset=";
  const std::string length = bytes_of<int>({3});
  // One block of LZ4, which is a count of literals and then those.
  const std::string block = bytes_of<int>({1, 32768, 3, 4}) + '\x30';
  return {{"text.vtp", file("PolyData", "format='ascii'>1 2 3", "format='ascii'>\n4 5\n6")},
          {"base64.vtu",
           file("UnstructuredGrid", "format='binary'>AwAAAAECAw==", "format='binary'>AwAAAA==BAUG")},
          {"raw.vtu",
           file("UnstructuredGrid", appended + "'0'>", appended + "'7'>",
                "<AppendedData encoding='raw'>\n_" + length + "\1\2\3" + length + "\4\5\6\n</AppendedData>")},
          {"lz4.vtp", replaced(file("PolyData", appended + "'0'>", appended + "'20'>",
                                    "<AppendedData encoding='raw'>_" + block + "\1\2\3" + block +
                                        "\4\5\6</AppendedData>"),
                               "byte_order", "compressor='vtkLZ4DataCompressor' byte_order")}};
}

}  // namespace myriad::test
