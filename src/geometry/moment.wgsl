// Times as whole epochs and seconds; see moment.hpp.

fn since(start: Moment, end: Moment) -> Moment {
  return Moment(end.epochs - start.epochs, end.seconds - start.seconds);
}

fn in_seconds(span: Moment, epoch: f32) -> f32 {
  return f32(span.epochs) * epoch + span.seconds;
}

// What a cycle does in the whole epochs of a span, within half a turn either way. Whole turns overflow.
fn turns_in_epochs(span: Moment, turns_in_one: u32) -> f32 {
  return f32(bitcast<i32>(bitcast<u32>(span.epochs) * turns_in_one)) * 0x1p-32f;
}
