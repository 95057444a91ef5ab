// Points on a side of the picture.
export let size = 720;

const LIMIT = 100;

fn update(dt) {
    print("start");
    let checksum = floats(this.size);
    print("end");
    print(checksum);
}

// Counts the iterations that a picture of the Mandelbrot set takes.
fn floats(side) {
    let sum = 0;
    for row in 0..side {
        let cy = 2.5 * row / side - 1.25;
        for column in 0..side {
            let cx = 2.5 * column / side - 1.9;
            let x = 0.0;
            let y = 0.0;
            let count = 0;
            while count < LIMIT && x * x + y * y < 4.0 {
                let next = x * x - y * y + cx;
                y = 2.0 * x * y + cy;
                x = next;
                count += 1;
            }
            sum += count;
        }
    }
    sum
}
