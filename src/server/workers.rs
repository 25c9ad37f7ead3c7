//! Keeps one async worker free, so that health and signals are served while calls work or wait for the store.

use std::{
    num::NonZero,
    sync::Arc,
    thread::{self, Thread},
    time::Duration,
};

use tokio::{
    runtime::{Builder, Handle, Runtime},
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

/// Work that takes longer is slow.
const MOMENT: Duration = Duration::from_millis(10);
const MOST_EXTRA_THREADS: usize = 32;

pub struct Workers {
    /// One for each worker but the last.
    places: Arc<Semaphore>,
    extra_threads: Semaphore,
    writer: Semaphore,
    watcher: Thread,
}

impl Workers {
    pub fn start() -> std::io::Result<(Runtime, Self)> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let runtime =
            Builder::new_multi_thread().worker_threads(cores + 1).enable_all().thread_name("armlet").build()?;
        let places = Arc::new(Semaphore::new(cores));
        let (handle, watched) = (runtime.handle().clone(), places.clone());
        let watcher = thread::spawn(move || watch(&handle, &watched, cores)).thread().clone();
        let (extra_threads, writer) = (Semaphore::new(MOST_EXTRA_THREADS), Semaphore::new(1));
        Ok((runtime, Self { places, extra_threads, writer, watcher }))
    }

    /// Does work that may be slow, or wait for a lock. Most takes microseconds, less than a move to another thread.
    pub async fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if let Some(_place) = acquire_soon(&self.places).await {
            self.watcher.unpark();
            return work();
        }
        let _thread = self.extra_threads.acquire().await;
        tokio::task::block_in_place(work)
    }

    /// The same for work that needs the store to itself. A task waits its turn more cheaply than a thread waits for a lock.
    pub async fn write<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = acquire_soon(&self.writer).await;
        self.run(work).await
    }

    /// Ends the watcher.
    pub fn stop(&self) {
        self.places.close();
        self.watcher.unpark();
    }
}

/// None if no permit comes within a moment.
async fn acquire_soon(permits: &Semaphore) -> Option<SemaphorePermit<'_>> {
    match permits.try_acquire() {
        // Without the cost of a timer.
        Ok(permit) => Some(permit),
        Err(_) => timeout(MOMENT, permits.acquire()).await.ok()?.ok(),
    }
}

/// One worker at a time polls the sockets. If that one turns to slow work, the others sleep until a task wakes them.
fn watch(runtime: &Handle, places: &Semaphore, count: usize) {
    while !places.is_closed() {
        thread::sleep(MOMENT);
        match places.available_permits() < count {
            true => drop(runtime.spawn(async {})),
            false => thread::park(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{
        io::{Read, Write},
        net::TcpStream,
        time::Duration,
    };

    use crate::server::{Running, Settings, temporary_directory};

    #[test]
    fn health_answers_while_a_write_holds_the_store() {
        let folder = temporary_directory().unwrap();
        let running = Running::start(&Settings::for_a_test(), folder.path()).unwrap();
        let ask = |path: &str| {
            let mut stream = TcpStream::connect(running.ready.http_url.trim_start_matches("http://")).unwrap();
            stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
            write!(stream, "GET /_armlet/{path} HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
            stream
        };
        let assert_answered = |mut stream: TcpStream| {
            let mut status = [0; 12];
            stream.read_exact(&mut status).unwrap();
            assert_eq!(&status, b"HTTP/1.1 200");
        };
        let waiting = running.server.cloud.change(|_| {
            let one_more = |_| {
                let waiting = ask("resources");
                assert_answered(ask("health"));
                waiting
            };
            Vec::from_iter((0..100).map(one_more))
        });
        waiting.into_iter().for_each(assert_answered);
    }
}
