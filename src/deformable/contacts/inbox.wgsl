// Where nodes receive what others find about them. A kernel that writes to it runs once for each window on the nodes.
var<uniform> span: vec4u; // The third word is the window's first node
var<storage, read_write> inbox: array<array<atomic<i32>, 4>>;

fn is_in_window(node: u32) -> bool {
  return node - span.z < arrayLength(&inbox);
}
