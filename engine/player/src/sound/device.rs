//! Audio output to the system's default device, through cpal, with reconnection when the device is lost. Kira's own
//! backend is not used because it gives up if there is no device at startup, and panics if a lost one cannot be
//! reopened.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use kira::backend::Renderer;

/// About 10 ms, so that a sound starts within a tick. Some systems' default is many times that.
const BUFFER_FRAMES: u32 = 512;
/// How often the stream is checked for errors. Without a device, it is how often audio is mixed and discarded.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How often to retry opening a device.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A stream that fails sooner than this is no better than none.
const SOUND_STREAM: Duration = Duration::from_millis(250);
/// The sample rate while there is no device, in Hz. A low rate makes the discarded mix cheap.
const NO_DEVICE_SAMPLE_RATE: u32 = 1000;

type SharedRenderer = Arc<Mutex<Renderer>>;

pub(super) struct OutputDevice {
    /// Dropping the sender ends the thread.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

impl OutputDevice {
    pub fn open(renderer: Renderer) -> Self {
        let (alive, ended) = mpsc::channel();
        let work = move || {
            let sleep = || ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout);
            run_output(&Arc::new(Mutex::new(renderer)), connect, sleep);
        };
        let thread = std::thread::Builder::new().name("sound".into()).spawn(work);
        Self { thread: thread.ok().map(|thread| (alive, thread)) }
    }
}

impl Drop for OutputDevice {
    /// The stream must close before the process unloads the audio library. The wait has a timeout, in case the sound
    /// server hangs.
    fn drop(&mut self) {
        let Some((_, thread)) = self.thread.take().map(|(alive, thread)| (drop(alive), thread)) else {
            return;
        };
        let start = Instant::now();
        while !thread.is_finished() && start.elapsed() < RETRY_INTERVAL {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn run_output<S>(
    renderer: &SharedRenderer,
    mut connect: impl FnMut(&SharedRenderer, &Arc<AtomicBool>) -> Option<S>,
    mut sleep_unless_stopped: impl FnMut() -> bool,
) {
    loop {
        // ALSA would write a screenful about a missing card to the terminal.
        #[cfg(target_os = "linux")]
        let _error_handler = alsa::Output::local_error_handler();
        let lost = Arc::new(AtomicBool::new(false));
        if let Some(_stream) = connect(renderer, &lost) {
            let mut played = Duration::ZERO;
            while !lost.load(Ordering::Relaxed) {
                if !sleep_unless_stopped() {
                    return;
                }
                played += POLL_INTERVAL;
            }
            // Windows ends the stream when the player picks another output, which is then there at once.
            if played >= SOUND_STREAM {
                continue;
            }
        }
        // Keep mixing and discard the output, so that a newly connected device does not play a backlog of sounds.
        let mut discarded = vec![0.0; (POLL_INTERVAL * NO_DEVICE_SAMPLE_RATE).as_secs() as usize];
        set_rate(renderer, NO_DEVICE_SAMPLE_RATE);
        for _ in 0..RETRY_INTERVAL.as_millis() / POLL_INTERVAL.as_millis() {
            mix(renderer, &mut discarded, 1);
            if !sleep_unless_stopped() {
                return;
            }
        }
    }
}

fn set_rate(renderer: &SharedRenderer, rate: u32) {
    if let Ok(mut renderer) = renderer.lock() {
        renderer.on_change_sample_rate(rate);
    }
}

/// Only one thread mixes at any time, so the lock is never contended.
fn mix(renderer: &SharedRenderer, samples: &mut [f32], channels: u16) {
    if let Ok(mut renderer) = renderer.lock() {
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }
}

fn connect(renderer: &SharedRenderer, lost: &Arc<AtomicBool>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let default = device.default_output_config().ok()?;
    let build = match default.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<f32>,
    };
    set_rate(renderer, default.sample_rate());
    let stream =
        [BufferSize::Fixed(BUFFER_FRAMES), BufferSize::Default].into_iter().find_map(|buffer_size| {
            build(&device, StreamConfig { buffer_size, ..default.config() }, renderer.clone(), lost.clone())
        })?;
    stream.play().ok().map(|()| stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    renderer: SharedRenderer,
    lost: Arc<AtomicBool>,
) -> Option<Stream> {
    let mut mixed = Vec::new();
    let fill = move |samples: &mut [T], _: &_| {
        mixed.resize(samples.len(), 0.0);
        mix(&renderer, &mut mixed, config.channels);
        samples.iter_mut().zip(&mixed).for_each(|(sample, &mixed)| *sample = T::from_sample_(mixed));
    };
    let fail = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            lost.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, fail, None).ok()
}

#[test]
fn a_device_that_has_played_is_replaced_at_once_and_a_missing_one_is_tried_again() {
    use std::cell::{Cell, RefCell};
    let (polls, stream, mut attempts) = (Cell::new(0), RefCell::new(Arc::default()), Vec::new());
    let connect = |_: &_, lost: &Arc<AtomicBool>| {
        stream.replace(lost.clone());
        attempts.push(polls.get());
        (attempts.len() != 2).then_some(())
    };
    let sleep = || {
        polls.set(polls.get() + 1);
        stream.borrow().store(polls.get() == 10, Ordering::Relaxed);
        polls.get() < 200
    };
    run_output(&Arc::new(Mutex::new(super::mixer::Mixer::new(48_000).1)), connect, sleep);
    assert_eq!(attempts, [0, 10, 50]);
}
