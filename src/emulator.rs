use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::anyhow;
use serde_json::{Value, json};

use crate::{
    azure::ArmError,
    cloud::{Scope, Timing},
    control::{self, Controls, journal::Query},
    scenario::Source,
    server::{ClockMode, Running, Settings, directory::Ready, temporary_directory},
};

/// A running emulator on free loopback ports, which stops when it is dropped.
///
/// It has threads of its own, so it suits plain and `async` tests alike.
pub struct Emulator {
    shared: Arc<Shared>,
    scope: Scope,
    ready: Ready,
}

struct Shared {
    running: Running,
    directory: tempfile::TempDir,
}

impl Emulator {
    /// Starts today's public Azure.
    pub fn start() -> Result<Self, Error> {
        Self::builder().start()
    }

    /// Sets up an emulator that differs from the default.
    pub fn builder() -> Builder {
        Builder { settings: Settings::for_a_test() }
    }

    /// The same emulator, held to a new subscription, for one of several tests that run at once.
    ///
    /// Its faults, scenario, journal, snapshots and resets touch that subscription alone. The clock is common to all.
    /// The emulator stops when the last value that shares it is dropped.
    ///
    /// ```
    /// let shared = armlet::Emulator::start()?;
    /// let (first, second) = (shared.new_subscription()?, shared.new_subscription()?);
    /// first.add_fault("{ name: down, then: { error: InternalServerError } }")?;
    /// assert!(second.faults().is_empty());
    /// # Ok::<(), armlet::Error>(())
    /// ```
    pub fn new_subscription(&self) -> Result<Self, Error> {
        let (controls, id) = (self.controls(), uuid::Uuid::new_v4().to_string());
        let scope = control::scope_of(controls.cloud, &id).map_err(Error::refused)?;
        let facts = control::world::facts(Controls { scope: &scope, ..controls });
        let ready = self.shared.running.ready.held_to(self.shared.directory.path(), facts);
        Ok(Self { shared: self.shared.clone(), scope, ready })
    }

    /// The plain HTTP address, without a final slash. It is also the proxy.
    pub fn http_url(&self) -> &str {
        &self.ready.http_url
    }

    /// The HTTPS address, without a final slash.
    pub fn https_url(&self) -> &str {
        &self.ready.https_url
    }

    /// The PEM certificate that HTTPS clients must trust.
    pub fn ca_file(&self) -> &Path {
        &self.ready.ca_file
    }

    /// The tenant of the default subscription.
    pub fn tenant_id(&self) -> &str {
        &self.ready.tenant_id
    }

    /// The default subscription.
    pub fn subscription_id(&self) -> &str {
        &self.ready.subscription_id
    }

    /// A service principal's client id.
    pub fn client_id(&self) -> &str {
        &self.ready.client_id
    }

    /// That service principal's secret.
    pub fn client_secret(&self) -> &str {
        &self.ready.client_secret
    }

    /// A token for ARM, as that service principal, that lasts an hour.
    pub fn token(&self) -> String {
        self.shared.running.token(&self.ready)
    }

    /// Moves the emulator's clock forward, and finishes the operations that fall due.
    pub fn advance(&self, by: Duration) {
        control::world::advance(self.controls(), by);
    }

    /// Empties the cloud, and begins again the scenario that the emulator started with.
    pub fn reset(&self) {
        let Controls { cloud, stage, scope } = self.controls();
        stage.reset(cloud, scope);
    }

    /// Remembers the cloud under a name, in memory, in place of any snapshot of that name.
    ///
    /// ```
    /// # let azure = armlet::Emulator::start()?;
    /// azure.snapshot("built")?;
    /// // Before each test:
    /// azure.restore("built")?;
    /// # Ok::<(), armlet::Error>(())
    /// ```
    pub fn snapshot(&self, name: &str) -> Result<(), Error> {
        control::snapshots::save(self.controls(), name).map(drop).map_err(Error::refused)
    }

    /// Like [`reset`](Self::reset), but returns to a snapshot, and to the scenario that was playing then.
    pub fn restore(&self, snapshot: &str) -> Result<(), Error> {
        control::snapshots::restore(self.controls(), snapshot).map(drop).map_err(Error::refused)
    }

    /// Adds a fault, written in YAML or JSON as a scenario has it.
    ///
    /// ```
    /// # let azure = armlet::Emulator::start()?;
    /// azure.add_fault("{ name: flaky, when: { method: PUT, count: 2 }, then: { error: InternalServerError } }")?;
    /// assert_eq!(azure.faults()[0]["fired"], 0);
    /// # Ok::<(), armlet::Error>(())
    /// ```
    pub fn add_fault(&self, fault: &str) -> Result<(), Error> {
        control::faults::add(self.controls(), "the fault", fault).map(drop).map_err(Error::refused)
    }

    /// Each fault's `name`, `when` and `then`, how often it has `matched` and `fired`, and whether it is `spent`.
    pub fn faults(&self) -> Vec<Value> {
        control::faults::list(self.controls()).iter().map(|fault| json!(fault)).collect()
    }

    /// Removes a fault, and releases the operations that it holds.
    pub fn remove_fault(&self, name: &str) -> Result<(), Error> {
        control::faults::remove(self.controls(), name).map(drop).map_err(Error::refused)
    }

    /// Lets the operations that a fault holds end. The fault stays.
    pub fn release(&self, fault: &str) -> Result<(), Error> {
        control::faults::release(self.controls(), fault).map(drop).map_err(Error::refused)
    }

    /// The journal's entries that a selector such as `{ status: 429 }` finds, oldest first. `{}` finds all.
    pub fn journal(&self, selector: &str) -> Result<Vec<Value>, Error> {
        let query = Query::parse(self.controls(), selector).map_err(Error::refused)?;
        let found = control::journal::find(self.controls(), &query);
        Ok(found.entries.iter().map(|entry| json!(entry)).collect())
    }

    /// Starts a built-in scenario, or that of a file, in place of the one that is playing.
    pub fn apply_scenario(&self, name_or_path: &str) -> Result<(), Error> {
        let source = Source::find(name_or_path).map_err(|error| Error(error.into()))?;
        control::scenario::apply(self.controls(), source).map_err(Error::refused)
    }

    /// Judges the run so far by the scenario's expectations. The error holds the whole verdict.
    pub fn verify(&self) -> Result<(), Error> {
        let verdict = control::scenario::verdict(self.controls()).map_err(Error::refused)?;
        if verdict.passed { Ok(()) } else { Err(Error(anyhow!("{verdict}"))) }
    }

    fn controls(&self) -> Controls<'_> {
        Controls { scope: &self.scope, ..self.shared.running.server.controls() }
    }
}

impl fmt::Debug for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Emulator").field("http_url", &self.http_url()).finish_non_exhaustive()
    }
}

/// The settings of an [`Emulator`]. Each is the `armlet serve` flag of the same name.
#[derive(Clone)]
#[must_use]
pub struct Builder {
    settings: Settings,
}

impl Builder {
    /// A built-in profile's name, or the path of a profile file.
    pub fn profile(mut self, name_or_path: impl Into<String>) -> Self {
        self.settings.profile = Some(name_or_path.into());
        self
    }

    /// A built-in scenario's name, or the path of a scenario file.
    pub fn scenario(mut self, name_or_path: impl Into<String>) -> Self {
        self.settings.scenario = Some(name_or_path.into());
        self
    }

    /// Keeps the cloud in this file, and goes on from what it holds. Dropping the emulator saves it a last time.
    pub fn state(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.state = Some(path.into());
        self
    }

    /// The name of a Stack stamp's one region.
    pub fn location(mut self, name: impl Into<String>) -> Self {
        self.settings.location = Some(name.into());
        self
    }

    /// How long operations take.
    pub fn timing(mut self, timing: Timing) -> Self {
        self.settings.timing = Some(timing);
        self
    }

    /// How many times faster than the wall the emulator's clock runs.
    pub fn speed(mut self, speed: f64) -> Self {
        self.settings.speed = speed;
        self
    }

    /// Stops the clock, so that only [`Emulator::advance`] moves it.
    pub fn manual_clock(mut self) -> Self {
        self.settings.clock = ClockMode::Manual;
        self
    }

    /// Decides every generated id and address.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// Starts the emulator. It accepts connections by the time this returns.
    pub fn start(self) -> Result<Emulator, Error> {
        let directory = temporary_directory().map_err(Error)?;
        let running = Running::start(&self.settings, directory.path()).map_err(Error)?;
        Ok(Emulator { ready: running.ready.clone(), scope: Scope::Cloud, shared: Shared { running, directory }.into() })
    }
}

/// Why an emulator could not do what was asked, in words.
pub struct Error(anyhow::Error);

impl Error {
    fn refused(error: ArmError) -> Self {
        Self(anyhow!("{}", error.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

/// The same words, since `unwrap` in a test shows this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
