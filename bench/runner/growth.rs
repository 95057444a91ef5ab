//! A leak check: whether memory stays level in a workload that never stops making things.

use crate::Result;
use crate::engines::Engine;
use crate::measure::measure;
use crate::workloads::Workload;

/// How many times as long the second run is.
const LONGER: u64 = 10;
/// The growth in peak memory that is put down to the allocator, in MiB. A leak of 16 bytes a thing is more.
const TOLERANCE: f64 = 4.0;

/// Compares Hotfoot's peak memory in the usual run with that in a much longer one.
pub fn judge(workload: &Workload, size: u64) -> Result<String> {
    let peak = |ticks| -> Result<f64> {
        let mut launch = Engine::Hotfoot.prepare(&Workload { ticks, ..*workload }, size)?;
        Ok(measure(&mut launch.command)?.peak_bytes as f64 / f64::from(1 << 20))
    };
    let (short, long) = (peak(workload.ticks)?, peak(workload.ticks * LONGER)?);
    let finding = format!("{short:.1} MiB, and {long:.1} MiB in {LONGER} times the ticks");
    if long - short <= TOLERANCE {
        Ok(format!("level: {finding}"))
    } else {
        Err(format!("it grows: {finding}").into())
    }
}
