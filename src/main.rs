//! The `pubverify` command.

fn main() -> std::process::ExitCode {
    pubverify::run_command_line()
}
