// A row of `faces` is three vertices and the first of the face's rows in `hinges`, which like faces share.
// Edge e of a face lies opposite its vertex e.
var<table> faces;
var<table> hinges;

// The vertex beyond each edge, counted from the face's first; and the material.
const WINGS = 0u;
// 4 face + edge for the other side of each edge, counted from 4 times this face, or 0; and twice the area.
const NEIGHBOURS = 1u;
// The diagonal of the stiffness for the three angles, per N m; and the inverse of its highest rate.
const DIAGONAL = 2u;
// The terms that couple the other two edges.
const COUPLING = 3u;
const REST_ANGLES = 4u;
