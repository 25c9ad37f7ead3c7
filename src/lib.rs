//! An Azure Resource Manager and IMDS emulator that refuses what Azure refuses.
//!
//! ```
//! let azure = armlet::Emulator::start()?;
//! let groups = format!("{}/subscriptions/{}/resourcegroups", azure.http_url(), azure.subscription_id());
//! let bearer = format!("Bearer {}", azure.token());
//!
//! let list = |version| ureq::get(&groups).query("api-version", version).header("Authorization", &bearer).call();
//! assert_eq!(list("2021-04-01")?.status(), 200);
//! assert!(matches!(list("1999-01-01"), Err(ureq::Error::StatusCode(400))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
// IMDS's instance document is one large `json!`.
#![recursion_limit = "256"]

mod analysis;
mod azure;
mod behaviours;
mod cli;
mod cloud;
mod control;
mod emulator;
mod engine;
mod import;
mod kubernetes_api;
mod output;
mod profile;
mod progress;
mod providers;
mod query;
mod reproduce;
mod rules;
mod scenario;
mod schema;
mod server;
mod services;
mod spool;
mod state;
mod template;
mod text;
mod wire;
mod yaml;

#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cloud::Timing;
pub use emulator::{Builder, Emulator, Error};
#[cfg(fuzzing)]
pub use server::fuzzing;
