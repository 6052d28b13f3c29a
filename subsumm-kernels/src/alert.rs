use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::Yield;

/// A thread that finds no work for this long goes back to the pool.
const PATIENCE: Duration = Duration::from_millis(2);

static TURN: Mutex<()> = Mutex::new(());

/// Runs `work`, which is made of many small parallel operations, with the other threads awake.
///
/// Left alone they fall asleep in each gap between two operations, and waking one takes about as
/// long as its share of the next.
pub fn with_alert_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| {
        let (owner, is_done) = (rayon::current_thread_index(), Arc::new(AtomicBool::new(false)));
        let (watched, _turn) = (
            Arc::clone(&is_done),
            match TURN.try_lock() {
                Ok(turn) => turn,
                // Another such work keeps the threads busy, and must not wait for this one.
                Err(_) => return work(),
            },
        );
        rayon::spawn_broadcast(move |thread| {
            let mut busy = Instant::now();
            while Some(thread.index()) != owner
                && !watched.load(Ordering::Relaxed)
                && busy.elapsed() < PATIENCE
            {
                match rayon::yield_now() {
                    Some(Yield::Executed) => busy = Instant::now(),
                    _ => std::hint::spin_loop(),
                }
            }
        });
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    })
}
