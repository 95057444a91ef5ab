#[global_allocator]
static ALLOCATOR: hotfoot::Allocator = hotfoot::Allocator;

fn main() -> std::process::ExitCode {
    hotfoot::commands::main()
}
