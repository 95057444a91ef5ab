//! The system's compiler, behind a cache.
//!
//! The IR holds no address of a script's data, so a function that a reload left alone has the same IR, and is found again.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, OnceLock};

use cranelift_codegen::ir::Function;

use crate::system::{Compiler, MachineCode};

/// Functions and loops in the cache.
const CACHED: usize = 512;

/// It is filled once the compiler is done.
pub(crate) type Job = Arc<OnceLock<Result<MachineCode, String>>>;

pub(crate) struct Backend {
    pub compiler: Compiler,
    hashers: [RandomState; 2],
}

static BACKEND: LazyLock<Result<Backend, String>> =
    LazyLock::new(|| Ok(Backend { compiler: Compiler::new()?, hashers: Default::default() }));

thread_local! {
    /// By a hash of the IR, the most recently used first.
    static CACHE: RefCell<VecDeque<([u64; 2], Job)>> = RefCell::default();
    static COMPILED: Cell<usize> = const { Cell::new(0) };
}

/// How many functions and loops this thread has asked for that were not in the cache.
pub fn compiled_so_far() -> usize {
    COMPILED.get()
}

impl Backend {
    pub fn get() -> Result<&'static Self, String> {
        BACKEND.as_ref().map_err(String::clone)
    }

    /// With `waits`, the job is done when this returns.
    pub fn submit(&self, function: Function, waits: bool) -> Job {
        let key = self.hashers.each_ref().map(|hasher| hasher.hash_one(&function.stencil));
        let mut cache = CACHE.take();
        let known = cache.iter().position(|(known, _)| *known == key).and_then(|index| cache.remove(index));
        let (is_new, job) = (known.is_none(), known.map_or_else(Job::default, |(_, job)| job));
        cache.truncate(CACHED - 1);
        cache.push_front((key, job.clone()));
        CACHE.set(cache);
        COMPILED.set(COMPILED.get() + usize::from(is_new));
        self.compiler.work_on(&job, function, is_new, waits);
        job
    }
}
