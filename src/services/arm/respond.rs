//! Puts an answer on the wire: pages, polling URLs and ARM's standard headers.

use std::{
    fmt::Write,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use bytes::Bytes;
use http::{HeaderName, HeaderValue, header::LOCATION};
use jiff::tz::Offset;
use serde_json::{Value, json};
use uuid::{Builder, Uuid};

use super::route;
use crate::{
    cloud::{Cloud, Trace},
    engine::{Answer, Body, Page, Poll, operations::Ticket},
    wire::{Reply, Request},
};

pub fn with(cloud: &Cloud, request: &Request, trace: &mut Trace, answer: Answer) -> Reply {
    trace.operation = answer.ticket.as_ref().map(|ticket| ticket.id);
    trace.is_unfinished =
        answer.ticket.is_some() || matches!(&answer.body, Body::Page(page) if page.skip_token.is_some());
    let mut reply = match answer.body {
        Body::None => Reply::empty(answer.status),
        Body::Json(body) => Reply::encoded_json(answer.status, body),
        Body::Text(content_type, body) => {
            let mut reply = Reply { body, ..Reply::empty(answer.status) };
            reply.set_header("content-type", content_type);
            reply
        }
        Body::Page(page) => Reply::encoded_json(answer.status, page_body(request, &page)),
    };
    if let Some(ticket) = &answer.ticket {
        add_polling_headers(request, ticket, &mut reply);
        add_retry_after(cloud, ticket.wait, &mut reply);
    }
    reply.rule = answer.rule;
    if answer.remarks.is_empty() { reply } else { reply.because(answer.remarks.join("; ")) }
}

fn page_body(request: &Request, page: &Page) -> Bytes {
    let body = page.listing.body();
    let Some(token) = &page.skip_token else { return body.clone() };
    let kept = request.query.0.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("$skipToken"));
    let query =
        form_urlencoded::Serializer::new(String::new()).extend_pairs(kept).append_pair("$skipToken", token).finish();
    let link = format!("{}{}?{}", request.origin, request.raw_path, query.replace('+', "%20").replace("%24", "$"));
    [&body[..body.len() - 1], format!(r#","nextLink":{}}}"#, Value::from(link)).as_bytes()].concat().into()
}

fn add_polling_headers(request: &Request, ticket: &Ticket, reply: &mut Reply) {
    let Ticket { id, polling, poll, .. } = ticket;
    let version = request.query.get("api-version").unwrap_or_default();
    let url =
        |collection: &str, flag: &str| ticket.url(&request.origin, collection) + "?" + flag + "api-version=" + version;
    if *poll != Poll::Result {
        reply.set_header(ASYNC_OPERATION, url(polling.status_path, ""));
    }
    if matches!(poll, Poll::Result | Poll::Both | Poll::StatusAndResult) {
        let is_shared = polling.namespace.is_some() && polling.result_path == polling.status_path;
        reply.set_header(LOCATION, url(polling.result_path, if is_shared { "monitor=true&" } else { "" }));
    }
    if polling.namespace.is_some() {
        reply.set_header(REQUEST_ID, id.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
    }
}

/// `wait` is None if the operation is already done.
pub fn add_retry_after(cloud: &Cloud, wait: Option<Duration>, reply: &mut Reply) {
    match wait {
        Some(wait) => reply.set_header("retry-after", cloud.clock.retry_after(wait).to_string()),
        None => {
            // Some clients take 0 for absent, and sleep. They obey the finer header.
            reply.headers.extend(AT_ONCE.clone());
        }
    }
}

pub fn no_such_route(request: &Request) -> Reply {
    let url = format!(
        "{}/{}?api-version={}",
        request.origin,
        request.segments().join("/"),
        request.query.get("api-version").unwrap_or_default()
    );
    let reply = Reply::json(
        404,
        &json!({ "message": format!("No HTTP resource was found that matches the request URI '{url}'.") }),
    );
    Reply { why: route::misreading(request), ..reply }
}

const fn fixed(name: &'static str, value: &'static str) -> (HeaderName, HeaderValue) {
    (HeaderName::from_static(name), HeaderValue::from_static(value))
}

static UNVARYING: [(HeaderName, HeaderValue); 5] = [
    fixed("cache-control", "no-cache"),
    fixed("pragma", "no-cache"),
    fixed("expires", "-1"),
    fixed("strict-transport-security", "max-age=31536000; includeSubDomains"),
    fixed("x-content-type-options", "nosniff"),
];
static AT_ONCE: [(HeaderName, HeaderValue); 2] = [fixed("retry-after", "0"), fixed("retry-after-ms", "1")];
const ASYNC_OPERATION: HeaderName = HeaderName::from_static("azure-asyncoperation");
const REQUEST_ID: HeaderName = HeaderName::from_static("x-ms-request-id");
const CORRELATION_ID: HeaderName = HeaderName::from_static("x-ms-correlation-request-id");
const RETURN_CLIENT_ID: HeaderName = HeaderName::from_static("x-ms-return-client-request-id");
const ROUTING_ID: HeaderName = HeaderName::from_static("x-ms-routing-request-id");

pub fn with_standard_headers(cloud: &Cloud, request: &Request, mut reply: Reply) -> Reply {
    /// Odd, so that multiplying by it sends every count to another id.
    const SCATTER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    static REQUESTS: AtomicU64 = AtomicU64::new(1);

    for (name, value) in &UNVARYING {
        reply.headers.insert(name, value.clone());
    }
    let (count, mut buffer) = (u128::from(REQUESTS.fetch_add(1, Ordering::Relaxed)), Uuid::encode_buffer());
    let id = Builder::from_random_bytes(count.wrapping_mul(SCATTER).to_be_bytes()).into_uuid();
    let id = &*id.hyphenated().encode_lower(&mut buffer);
    let value = HeaderValue::from_str(id).expect("a GUID suits a header");
    reply.headers.entry(REQUEST_ID).or_insert_with(|| value.clone());
    reply.headers.insert(CORRELATION_ID, request.headers.get(CORRELATION_ID).cloned().unwrap_or(value));
    let mut routing = String::with_capacity(96) + cloud.profile.home_region().as_str();
    routing.make_ascii_uppercase();
    let now = Offset::UTC.to_datetime(cloud.clock.now());
    let digits = |a: i16, b: i8, c: i8| i32::from(a) * 10_000 + i32::from(b) * 100 + i32::from(c);
    let (date, time) =
        (digits(now.year(), now.month(), now.day()), digits(now.hour().into(), now.minute(), now.second()));
    let _ = write!(routing, ":{date}T{time:06}Z:{id}");
    reply.set_header(ROUTING_ID, routing);
    if request.header(RETURN_CLIENT_ID).is_some_and(|wanted| wanted.eq_ignore_ascii_case("true"))
        && let Some(own) = request.header("x-ms-client-request-id")
    {
        reply.set_header("x-ms-client-request-id", own);
    }
    reply
}
