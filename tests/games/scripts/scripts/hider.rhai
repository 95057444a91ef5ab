// A field with the name of a child.
let Arm = #{ count: 10 };
