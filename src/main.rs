fn main() -> std::process::ExitCode {
    gloam::run(std::env::args_os())
}
