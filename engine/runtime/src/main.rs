/// Scripts' strings, arrays and maps are many small blocks, which this makes faster than the C library does.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
fn main() -> std::process::ExitCode {
    hotfoot::commands::main()
}
