//! Answers a second.

use anyhow::Result;

use crate::{
    in_turn, row,
    server::{LEAST_HEAD, Server, VERSION, public_ips},
    wrk,
};

pub const ROUNDS: usize = 9;

pub fn one() -> String {
    format!("{}/ip-500?{VERSION}", public_ips(0))
}

pub fn list() -> String {
    format!("{}?{VERSION}", public_ips(0))
}

pub fn against_bare() -> Result<()> {
    let (armlet, folder) = Server::filled(1)?;
    let (small, large) = (armlet.get(&one())?, armlet.get(&list())?);
    let (head, folder) = (armlet.head_of(&one())?, folder.path());
    let (bare_small, bare_large) = (Server::bare(folder, &head, &small)?, Server::bare(folder, &head, &large)?);
    let headless = Server::bare(folder, LEAST_HEAD, &small)?;
    let rate = |server: &Server, path: String| wrk::get(&server.url(&path), &armlet.token).map(|load| load.per_second);
    let [get, bare_get, headless_get, lists, first_lists, bare_lists, put] = in_turn(ROUNDS, || {
        let (get, bare_get, headless_get) = (rate(&armlet, one())?, rate(&bare_small, one())?, rate(&headless, one())?);
        Ok([
            get,
            bare_get,
            headless_get,
            rate(&armlet, list())?,
            wrk::get_afresh(&armlet, &list())?.per_second,
            rate(&bare_large, list())?,
            wrk::put(&armlet)?.per_second,
        ])
    })?;
    share(&format!("GET of one resource ({} bytes)", small.len()), "bare axum", 80.0, get, bare_get);
    let measured = format!("{:.0}%: {get:.0} a second against {headless_get:.0}", 100.0 * get / headless_get);
    println!("| The same, against an axum that sends none of ARM's headers | | {measured} | |");
    share(&format!("List of 1,000 resources ({} kB)", large.len() / 1000), "bare axum", 80.0, lists, bare_lists);
    let measured =
        format!("{:.0}%: {first_lists:.0} a second against {bare_lists:.0}", 100.0 * first_lists / bare_lists);
    println!("| The same, when the page has to be put together, as after any write | | {measured} | |");
    share("PUT of a public IP", "bare axum's GET rate", 25.0, put, bare_get);
    Ok(())
}

pub fn share(measure: &str, target: &str, least: f64, own: f64, bare: f64) {
    let percent = 100.0 * own / bare;
    let measured = format!("{percent:.0}%: {own:.0} a second against {bare:.0}");
    row(measure, &format!("{least}% of {target}"), measured, percent >= least);
}
