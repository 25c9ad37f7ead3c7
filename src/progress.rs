//! Progress bars for long commands. They are drawn on standard error, and only if that is a terminal.

use std::{fs::File, io::Read, sync::LazyLock, time::Duration};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A smaller file is read before a bar could be seen.
const LARGE_FILE: u64 = 4 << 20;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// It counts up to `total` of the `things`, and vanishes when it is dropped.
pub fn counting(total: usize, things: &'static str) -> ProgressBar {
    let bar = bar(total as u64, "{wide_bar} {pos}/{len} {prefix}, {elapsed} so far{msg}").with_prefix(things);
    if !bar.is_hidden() {
        // One step may take minutes.
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    bar
}

/// Shows how much of a large file has been read.
pub fn reading(file: File) -> impl Read + 'static {
    let size = file.metadata().map_or(0, |found| found.len());
    let template = "{wide_bar} {bytes}/{total_bytes} read, about {eta} to go";
    if size < LARGE_FILE { ProgressBar::hidden() } else { bar(size, template) }.wrap_read(file)
}

fn bar(total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a template of this file");
    BARS.add(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Prints above the bars, and not across them.
pub fn above(print: impl FnOnce()) {
    BARS.suspend(print);
}

/// For a command that prints while it reads: on a terminal, its lines are progress enough.
pub fn hide_if_output_is_shown() {
    if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        BARS.set_draw_target(ProgressDrawTarget::hidden());
    }
}
