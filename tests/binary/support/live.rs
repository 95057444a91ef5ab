use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use super::poll;

/// A process that has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Ended {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    #[track_caller]
    pub fn expect_code(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\nstdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

/// A running process. Each wait reads on from the line at which the last one on that stream stopped.
pub struct Live {
    child: Child,
    stdout: Stream,
    stderr: Stream,
}

struct Stream {
    lines: Arc<Mutex<Vec<String>>>,
    next: usize,
    reader: JoinHandle<()>,
}

impl Stream {
    fn new(pipe: impl Read + Send + 'static) -> Self {
        let lines = Arc::<Mutex<Vec<String>>>::default();
        let sink = lines.clone();
        let reader = std::thread::spawn(move || {
            BufReader::new(pipe)
                .lines()
                .map_while(Result::ok)
                .for_each(|line| sink.lock().unwrap().push(line));
        });
        Self { lines, next: 0, reader }
    }

    fn text(&self) -> String {
        self.lines.lock().unwrap().iter().map(|line| format!("{line}\n")).collect()
    }

    fn tail(&self) -> String {
        let lines = self.lines.lock().unwrap();
        lines[lines.len().saturating_sub(60)..].join("\n")
    }

    fn find(&mut self, mut is_wanted: impl FnMut(&str) -> bool) -> Option<String> {
        let found = poll(|| {
            let is_closed = self.reader.is_finished();
            let lines = self.lines.lock().unwrap();
            let found = lines[self.next..].iter().inspect(|_| self.next += 1).find(|line| is_wanted(line));
            (found.is_some() || is_closed).then(|| found.cloned())
        });
        found.flatten()
    }
}

impl Live {
    pub fn start(mut command: Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A program that a test has just written stays open until another test's forked child has started its own.
        let is_busy = |child: &io::Result<Child>| {
            child.as_ref().is_err_and(|why| why.kind() == ErrorKind::ExecutableFileBusy)
        };
        let child = poll(|| Some(command.spawn()).filter(|child| !is_busy(child))).expect("it stays busy");
        let mut child = child.unwrap_or_else(|why| panic!("cannot start {command:?}: {why}"));
        let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        Self { child, stdout: Stream::new(stdout), stderr: Stream::new(stderr) }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The next line of standard output that contains `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |line| line.contains(text))
    }

    /// The next line of standard output that is wanted. `what` names it if none comes.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_wanted: impl FnMut(&str) -> bool) -> String {
        let Some(line) = self.stdout.find(is_wanted) else { self.fail(&format!("no `{what}` on stdout")) };
        line
    }

    /// The next line of standard error that contains `text`.
    #[track_caller]
    pub fn wait_for_stderr(&mut self, text: &str) -> String {
        let found = self.stderr.find(|line| line.contains(text));
        let Some(line) = found else { self.fail(&format!("no `{text}` on stderr")) };
        line
    }

    /// The stream's whole output so far.
    pub fn stdout(&self) -> String {
        self.stdout.text()
    }

    /// The stream's whole output so far.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Sends the signal of that name, such as `INT`.
    pub fn signal(&self, name: &str) {
        let sent = Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", self.id())).status();
        assert!(sent.unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Ends the process with no warning.
    pub fn kill(mut self) -> Ended {
        self.child.kill().unwrap();
        self.end()
    }

    /// Waits for the process to end by itself.
    #[track_caller]
    pub fn end(mut self) -> Ended {
        let is_read = || self.stdout.reader.is_finished() && self.stderr.reader.is_finished();
        let status = poll(|| self.child.try_wait().unwrap().filter(|_| is_read()));
        let Some(status) = status else { self.fail("the process has not ended") };
        Ended { code: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }

    #[track_caller]
    fn fail(&self, why: &str) -> ! {
        panic!("{why}\n--- end of stdout\n{}\n--- end of stderr\n{}", self.stdout.tail(), self.stderr.tail())
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
