# Writes OUTPUT, a C++ file that holds the text of each of FILES under its path below ROOT.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" text)
  string(APPEND entries "      {\"${file}\", R\"wgsl(${text})wgsl\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"gpu/shader.hpp\"

const myriad::gpu::ShaderFiles& myriad::gpu::embedded_shaders() {
  static const ShaderFiles files{
${entries}  };
  return files;
}
")
