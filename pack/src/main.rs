//! The `wayfare` command.

fn main() -> std::process::ExitCode {
    wayfare_pack::cli::main()
}
