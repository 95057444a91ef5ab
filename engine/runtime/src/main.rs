fn main() -> std::process::ExitCode {
    hotfoot::commands::main()
}
