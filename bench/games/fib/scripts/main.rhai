// Which Fibonacci number to find.
export let size = 30;

fn update(dt) {
    print("start");
    let checksum = fib(this.size);
    print("end");
    print(checksum);
}

fn fib(n) {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}
