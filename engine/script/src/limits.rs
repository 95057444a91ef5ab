//! What a script may not exceed. Each limit is far above real use and the same in every build.

/// Script calls inside one another. Godot allows about as many.
pub const CALL_DEPTH: usize = 1000;
/// Expressions and blocks inside one another, as Rhai's parser counts them. A term of a sum counts too.
pub const EXPRESSION_DEPTH: usize = 1000;
/// Parameters of a function, a closure's captured variables included, and arguments of a call.
pub const PARAMETERS: usize = 250;
/// Bytes in a string.
pub const TEXT_BYTES: usize = 1 << 24;
/// Items in an array or map: a grid of 4,096 by 4,096.
pub const ITEMS: usize = 1 << 24;
/// Items and bytes, at all depths, of a value that is converted, saved or recorded whole.
pub const TOTAL_SIZE: usize = 1 << 26;
/// Arrays and maps inside one another. Printing and dropping them recurses.
pub const NESTING: usize = 200;
/// Bytes by which the process may grow in one tick.
pub const MEMORY_GROWTH: usize = 1 << 30;
/// Lines in a file, and characters in a line. Rhai counts both in 16 bits.
pub const LINES: usize = 65_000;
