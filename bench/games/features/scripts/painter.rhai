// Gives the canvas to a closure, in each tick.

let paint = ();

fn draw(canvas) { this.paint.call(canvas); }
