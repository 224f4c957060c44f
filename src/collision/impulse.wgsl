// The one way for a fluid to push on the solids. collision::shader_access gives the declarations and the bindings.
//
// Masses count in those of the fluid's particles, FluidScale::particle_mass. The sums are in fixed point, so the order
// of the impulses does not matter, and the solids' next step takes them. A kernel runs once for each window on the
// sums, and each run keeps the impulses that fall into its window.
#include "collision/nodal_impulse.wgsl"

var<table> surface_lags;

// A kernel should change its own state only in this run, and the host should queue this run last.
fn is_first_load_window() -> bool {
  return load_window.x == 0u;
}

// The velocity that the fluid must gain for each unit of mass that it couples to the solid; the solid is given the
// opposite impulse. It is 0 as long as no mass is coupled.
fn lag_at_contact(contact: Contact) -> vec3f {
  if (has_role(contact.shape, NODAL_LOADS)) {
    return blended(surface_lags, contact);
  }
  return pose_at(contact.shape).lag.xyz;
}

// Gives an impulse at `point` to the solid of a contact that was found for that point. A body moves by it, cloth and
// soft bodies share it among the face's corners, a named collider reports it as a force, and the rest ignore it.
fn apply_impulse(contact: Contact, point: vec3i, impulse: Impulse) {
  if (contact.shape == NO_SHAPE) {
    return;
  }
  if (has_role(contact.shape, MEASURED)) {
    apply_rigid_impulse(contact.shape, arm_from(contact.shape, point), impulse, 1.0);
  } else if (has_role(contact.shape, NODAL_LOADS)) {
    // Each node accounts for its own part of the lag.
    apply_nodal_impulse(contact, Impulse(impulse.momentum + impulse.coupled_mass * blended(surface_lags, contact), impulse.coupled_mass));
  }
}
