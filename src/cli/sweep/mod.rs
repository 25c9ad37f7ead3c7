//! Runs a command once for each of its operations and each kind of fault, and classes what becomes of it.

mod attempt;
mod finding;
mod report;

use std::{
    fs,
    io::{Read, Seek},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::Ordering,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parking_lot::Mutex;
use serde_json::{Value, json};

use self::report::Outcome;
use super::{
    Exit, ReportFormat,
    exec::{Wrapped, session::Session},
    print,
};
use crate::{
    analysis::sweep::{self, Baseline, Class, Difference, EndState, Ending, Kind, Trial},
    azure::{ResourceId, json::Json},
    cloud::{
        Scope,
        journal::{self, Entry},
        selector::Selector,
    },
    control, progress,
    scenario::{Source, check_selector},
    text::counted,
    yaml::{self, Period},
};

#[derive(clap::Args)]
pub struct Args {
    /// Fault only the calls that this selector chooses, such as '{ method: PUT, type: Microsoft.Network/* }'
    #[arg(long, value_name = "SELECTOR", default_value = "{}")]
    only: String,
    /// The kinds of fault [default: all]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "KIND")]
    faults: Vec<Kind>,
    /// When the command fails, run it once more against what it left, to see whether it recovers
    #[arg(long)]
    retry: bool,
    /// A run that takes longer has hung
    #[arg(long, value_name = "TIME", default_value = "5m")]
    timeout: Period,
    /// How many runs at once. Only safe if runs share no files: each has a folder of its own in $ARMLET_SCRATCH
    #[arg(long, short, value_name = "N", default_value = "1", conflicts_with_all = ["isolate", "http_port", "https_port"])]
    jobs: NonZeroUsize,
    /// Do only the Kth of N shares of the runs
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (usize, usize),
    /// Where each finding's scenario and output go
    #[arg(long, value_name = "FOLDER", default_value = "armlet-findings")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    wrapped: Wrapped,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let shard = text.split_once('/').and_then(|(own, all)| own.parse().ok().zip(all.parse().ok()));
    shard.filter(|(own, all)| (1..=*all).contains(own)).ok_or("write it like 2/4, counting from 1")
}

/// What became of the command on one fresh emulator.
struct Played {
    ending: Ending,
    attempts: usize,
    state: EndState,
    output: Vec<u8>,
}

struct Sweep<'a> {
    args: &'a Args,
    selector: Selector,
    baseline: Baseline,
}

pub fn run(args: &Args) -> Result<()> {
    let mut selector: Selector =
        yaml::parse("--only", &args.only).map_err(|error| anyhow!("--only: {}", error.problem))?;
    ensure!(
        args.wrapped.settings.journal.is_none(),
        "a sweep has many journals; use `armlet exec --journal` with a finding's scenario"
    );
    ensure!(
        args.wrapped.settings.state_path().is_none(),
        "each run of a sweep starts afresh, so it takes no --state; give it what must exist with a --scenario"
    );
    args.wrapped.isolate_if_asked()?;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let stopped = runtime.block_on(async { super::serve::stop_signal() })?;
    runtime.spawn(async {
        stopped.await;
        attempt::IS_STOPPING.store(true, Ordering::Relaxed);
    });

    eprintln!("armlet: learning from two clean runs");
    let bar = progress::counting(2, "clean runs");
    let learn = || clean_run(args, &selector).inspect(|_| bar.inc(1));
    let [(first, entries), (second, _)] = [learn()?, learn()?];
    drop(bar);
    let is_narrowed = selector.criteria().next().is_some() || !args.faults.is_empty();
    // It is the client that is on trial, and ARM handles the faults of a deployment's calls.
    if entries.iter().any(|entry| !entry.intent.is_from_client()) {
        selector.deployment = selector.deployment.or("".parse().ok());
    }
    let mut trials = sweep::plan(&entries, &selector, if args.faults.is_empty() { &Kind::ALL } else { &args.faults });
    let narrowing = if is_narrowed { " within --only and --faults" } else { "" };
    ensure!(!trials.is_empty(), "the command made no call to ARM that could be faulted{narrowing}");
    trials.retain(|trial| trial.shard(args.shard.1) == args.shard.0);
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    trials.iter().try_for_each(|trial| finding::check(&args.out, &trial.name, &args.wrapped.settings))?;

    let puts = entries.iter().filter(|entry| entry.intent.method == "PUT");
    let named = puts.filter_map(|entry| ResourceId::parse(&entry.path)).collect();
    let outcomes = Sweep { args, selector, baseline: Baseline { states: [first, second], named } }.try_all(&trials)?;
    print(&report::render(&outcomes, args.format)?)?;
    if outcomes.iter().any(|outcome| outcome.class.is_finding()) { Err(Exit(1).into()) } else { Ok(()) }
}

/// Its end state and its calls. They go through a file, since the journal in memory forgets.
fn clean_run(args: &Args, selector: &Selector) -> Result<(EndState, Vec<Entry>)> {
    let (mut wrapped, file) = (args.wrapped.clone(), tempfile::NamedTempFile::new()?);
    wrapped.settings.journal = Some(file.path().into());
    let session = Session::start(&wrapped)?;
    check_selector(&session.running.server.cloud.profile, selector.criteria())
        .map_err(|mistake| anyhow!("--only: {}", mistake.problem))?;
    let played = play(&session, args.timeout.0, false)?;
    drop(session);
    if played.ending == Ending::Succeeded {
        return Ok((played.state, journal::read(file.path())?));
    }
    progress::above(|| eprint!("{}", String::from_utf8_lossy(&played.output)));
    ensure!(
        played.ending != Ending::TimedOut,
        "without a fault, the command took longer than --timeout {}",
        args.timeout
    );
    bail!(
        "the command failed without a fault. It must succeed on each fresh emulator, so keep any state of its own in \
         $ARMLET_SCRATCH"
    )
}

fn play(session: &Session, limit: Duration, may_retry: bool) -> Result<Played> {
    let (mut log, mut output) = (tempfile::tempfile()?, Vec::new());
    let (mut ending, mut attempts) = (attempt::run(session, &log, limit)?, 1);
    if may_retry && ending == Ending::Failed {
        (ending, attempts) = (attempt::run(session, &log, limit)?, 2);
    }
    log.rewind()?;
    log.read_to_end(&mut output)?;
    Ok(Played { ending, attempts, state: EndState::of(session.running.server.controls().cloud), output })
}

impl Played {
    fn story(&self, timeout: &Period, difference: Option<&Difference>) -> String {
        let (ending, link) = match (self.ending, self.attempts > 1) {
            (Ending::TimedOut, false) => return format!("it was still running after {timeout}"),
            (Ending::TimedOut, true) => return format!("it failed, and its retry was still running after {timeout}"),
            (Ending::Succeeded, false) => ("it succeeded", "but"),
            (Ending::Succeeded, true) => ("it failed, and its retry succeeded", "but"),
            (Ending::Failed, false) => ("it failed", "and"),
            (Ending::Failed, true) => ("it failed twice", "and"),
        };
        difference.map_or_else(|| ending.into(), |own| format!("{ending}, {link} {}", own.detail))
    }
}

impl Sweep<'_> {
    fn try_all(&self, trials: &[Trial]) -> Result<Vec<Outcome>> {
        eprintln!("armlet: {} to make", counted(trials.len(), "run"));
        let (queue, outcomes) = (Mutex::new(trials.iter()), Mutex::new(Vec::new()));
        let bar = progress::counting(trials.len(), "runs");
        let work = || -> Result<()> {
            while let Some(trial) = { queue.lock().next() } {
                let (outcome, mut done) = (self.try_one(trial)?, outcomes.lock());
                // A bar counts the runs that went well, and a log lists them.
                if bar.is_hidden() || outcome.class.is_finding() {
                    let (number, words) = (done.len() + 1, outcome.class.words());
                    progress::above(|| eprintln!("[{number}/{}] {}: {words}", trials.len(), outcome.name));
                }
                done.push(outcome);
                bar.inc(1);
                bar.set_message(format!(", about {} to go", indicatif::HumanDuration(bar.eta())));
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.args.jobs.get().min(trials.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })?;
        let mut outcomes = outcomes.into_inner();
        outcomes.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(outcomes)
    }

    fn try_one(&self, trial: &Trial) -> Result<Outcome> {
        let (session, fault) = (Session::start(&self.args.wrapped)?, trial.fault(&self.selector));
        control::faults::add(session.running.server.controls(), "the sweep's fault", &fault.to_string())?;
        let played = play(&session, self.args.timeout.0, self.args.retry)?;
        let struck =
            session.running.server.cloud.faults.get(&Scope::Cloud, &trial.name).and_then(|fault| fault.first_fired());
        let differences = self.baseline.differences(&played.state);
        let class = Class::of(played.ending, played.attempts, struck.is_some(), &differences);
        let difference = differences.first().filter(|_| matches!(class, Class::Leaked | Class::WrongEndState));
        let (detail, mut scenario) = (played.story(&self.args.timeout, difference), None);
        if class.is_finding() {
            let text = sweep::reproduction(self.base_scenario()?, &detail, fault, difference);
            scenario = Some(finding::write(&self.args.out, &trial.name, &text, &played.output)?.display().to_string());
        }
        Ok(Outcome { name: trial.name.clone(), class, attempts: played.attempts, detail, scenario })
    }

    /// What the flags ask for, as a scenario that works from any folder.
    fn base_scenario(&self) -> Result<Value> {
        let settings = &self.args.wrapped.settings;
        let source = settings.scenario.as_deref().map(Source::find).transpose()?;
        let mut base: Value =
            source.as_ref().map_or(Ok(json!({})), |source| yaml::parse(&source.name, &source.text))?;
        let anchor = |name: &mut Value, folder: &Path| {
            if let Some(path) = name.as_str().and_then(|name| fs::canonicalize(folder.join(name)).ok()) {
                *name = path.to_string_lossy().into();
            }
        };
        if let Some((source, profile)) = source.as_ref().zip(base.get_mut("profile")) {
            anchor(if profile.is_object() { profile.slot("extends") } else { profile }, &source.folder);
        }
        let mut flags = json!({ "profile": settings.profile, "location": settings.location, "timing": settings.timing, "seed": settings.seed });
        anchor(flags.slot("profile"), "".as_ref());
        base.members().extend(std::mem::take(flags.members()).into_iter().filter(|(_, value)| !value.is_null()));
        Ok(base)
    }
}
