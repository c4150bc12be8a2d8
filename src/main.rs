//! The `gridjudge` command.

/// Running out of memory is a failure like any other. A program that uses the library keeps its own.
#[global_allocator]
static ALLOCATOR: gridjudge::__Allocator = gridjudge::__Allocator;

fn main() -> std::process::ExitCode {
    gridjudge::__main()
}
