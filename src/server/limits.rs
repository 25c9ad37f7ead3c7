//! What one client may ask of the server. `docs/reference/limits.md` lists these with the rest.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::timeout,
};

use crate::azure::{ArmError, ArmResult};

/// ARM's own limit.
const LARGEST_BODY: usize = 4 << 20;
/// For Storage, which takes far more. az sends a blob of up to this size in one request.
const LARGEST_UPLOAD: usize = 256 << 20;
/// The request line and the headers together.
pub const LARGEST_HEAD: usize = 64 << 10;
/// hyper's own limit for HTTP/1.1.
pub const MOST_HEADERS: usize = 100;
/// On one HTTP/2 connection. A client with more to send waits, or opens another.
pub const MOST_STREAMS: u32 = 100;
/// How long a client may leave a connection idle, or take over one request. Azure's front ends allow as long.
pub const PATIENCE: Duration = Duration::from_secs(240);
/// The same, for a connection that is only going to be told that there are too many.
pub const SHORT_PATIENCE: Duration = Duration::from_secs(2);

const MOST_CONNECTIONS: usize = 4000;
const LARGE_BODY: usize = 64 << 10;
const MOST_LARGE_BODIES: usize = 64;

// For the whole process, as file descriptors and memory are.
static CONNECTIONS: Semaphore = Semaphore::const_new(MOST_CONNECTIONS);
static LARGE_BODIES: Semaphore = Semaphore::const_new(MOST_LARGE_BODIES);

pub type Place = SemaphorePermit<'static>;

pub fn place_for_a_connection() -> Option<Place> {
    CONNECTIONS.try_acquire().ok()
}

pub fn too_many_connections() -> ArmError {
    too_busy(format!("armlet already has {MOST_CONNECTIONS} open connections. Does a client leak them?"))
}

fn too_busy(message: String) -> ArmError {
    ArmError::new(503, "ArmletTooBusy", message).with_header("retry-after", 1).with_header("connection", "close")
}

pub async fn read(body: Incoming, is_for_storage: bool) -> ArmResult<Bytes> {
    if http_body::Body::is_end_stream(&body) {
        return Ok(Bytes::new());
    }
    let late = |_| ArmError::gateway(408, "RequestTimeout", "The request body did not arrive in time.");
    timeout(PATIENCE, collect(body, if is_for_storage { LARGEST_UPLOAD } else { LARGEST_BODY })).await.map_err(late)?
}

async fn collect(mut body: Incoming, largest: usize) -> ArmResult<Bytes> {
    let (mut whole, mut places) = (BytesMut::new(), Vec::new());
    while let Some(frame) = body.frame().await {
        whole.extend_from_slice(&frame.map_err(ArmError::unreadable_body)?.into_data().unwrap_or_default());
        if whole.len() > largest {
            let message = format!("The request content size exceeds the maximum size of {} MB.", largest >> 20);
            return Err(ArmError::gateway(413, "RequestContentTooLarge", message));
        }
        // An upload takes one place for each of ARM's largest bodies that it is worth.
        if whole.len() > LARGE_BODY.max(places.len() * LARGEST_BODY) {
            let crowded = |_| too_busy(format!("armlet is already receiving {MOST_LARGE_BODIES} large bodies."));
            places.push(LARGE_BODIES.try_acquire().map_err(crowded)?);
        }
    }
    Ok(whole.freeze())
}
