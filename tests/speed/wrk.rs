//! Load from `wrk -t1 -c16`.

use std::{io::Write, process::Command};

use anyhow::{Context, Result, ensure};

use crate::server::{PUBLIC_IP, Server, VERSION, public_ips};

const SECONDS: &str = "2s";

pub struct Load {
    pub requests: f64,
    pub per_second: f64,
}

fn run(arguments: &[&str]) -> Result<Load> {
    let output = Command::new("wrk").args(["-t1", "-c16", "-d", SECONDS]).args(arguments).output();
    let report = String::from_utf8(output.context("the benchmark needs wrk on the PATH")?.stdout)?;
    ensure!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let words = Vec::from_iter(report.split_whitespace());
    let figure = |find: fn(&[&str]) -> Option<f64>| words.windows(2).find_map(find).with_context(|| report.clone());
    Ok(Load {
        requests: figure(|pair| pair[0].parse().ok().filter(|_| pair[1] == "requests"))?,
        per_second: figure(|pair| pair[1].parse().ok().filter(|_| pair[0] == "Requests/sec:"))?,
    })
}

pub fn get(url: &str, token: &str) -> Result<Load> {
    run(&["-H", &format!("Authorization: Bearer {token}"), url])
}

/// Adds a query that differs from call to call, so that no answer can be given again as it is.
pub fn get_afresh(server: &Server, path: &str) -> Result<Load> {
    in_turn(server, &format!(r#""GET", "{path}&turn=" .. number, headers"#))
}

/// Writes each of the first group's public IPs in turn.
pub fn put(armlet: &Server) -> Result<Load> {
    let list = public_ips(0);
    in_turn(armlet, &format!(r#""PUT", "{list}/ip-" .. number .. "?{VERSION}", headers, '{PUBLIC_IP}'"#))
}

/// Sends 1,000 requests over and over. `arguments` are those of `wrk.format`, in Lua, for each `number`.
fn in_turn(armlet: &Server, arguments: &str) -> Result<Load> {
    let (token, mut script) = (&armlet.token, tempfile::NamedTempFile::new()?);
    write!(
        script,
        r#"
        local requests, sent = {{}}, 0
        function init()
          local headers = {{ Authorization = "Bearer {token}" }}
          for number = 0, 999 do
            requests[number] = wrk.format({arguments})
          end
        end
        function request()
          sent = sent + 1
          return requests[sent % 1000]
        end"#
    )?;
    run(&["-s", &script.path().to_string_lossy(), &armlet.url("/")])
}
