//! Takes a request to its route, with axum.

use std::{
    pin::pin,
    sync::{Arc, LazyLock},
    task::{Context, Poll, Waker},
};

use axum::{Extension, Router, body::Body, extract::Path, routing::on};
use http::{HeaderValue, header::ALLOW};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tower_service::Service;

use super::{
    Host,
    routes::{self, Route},
};
use crate::{
    azure::{ArmError, ArmResult},
    wire::{Reply, Request},
};

type Call = (Arc<dyn Host>, Request);

/// Every route has the same type of handler, since each type adds its own copy of axum's code to the binary.
static ROUTER: LazyLock<Router> = LazyLock::new(|| {
    let add = |router: Router, route: &'static Route| {
        let handler = move |Extension((host, request)): Extension<Call>, name: Option<Path<String>>| async move {
            let name = name.as_ref().map_or("", |name| name.as_str());
            Extension(Arc::new(route.answer(host.as_controls(), &request, name)))
        };
        let method = http::Method::try_from(route.method).ok().and_then(|method| method.try_into().ok());
        router.route(&format!("/{}", route.path), on(method.expect("one of HTTP's methods"), handler))
    };
    routes::ALL.iter().fold(Router::new(), add).with_state(())
});

/// `segments` follow `/_armlet`. The work is done on this thread, which the server chose so that health never waits.
pub fn answer(host: Arc<dyn Host>, request: &Request, segments: &[&str]) -> ArmResult<Reply> {
    let routed = http::Request::builder().method(&request.method).uri(normalised(segments));
    let routed = routed.extension::<Call>((host, request.clone())).body(Body::empty());
    let call = ROUTER.clone().call(routed.map_err(|_| no_such_route(request, None))?);
    let Poll::Ready(Ok(mut response)) = pin!(call).poll(&mut Context::from_waker(Waker::noop())) else {
        unreachable!("no handler awaits anything")
    };
    let answer = response.extensions_mut().remove::<Arc<_>>().and_then(Arc::into_inner);
    answer.unwrap_or_else(|| Err(no_such_route(request, response.headers().get(ALLOW))))
}

/// axum matches a path exactly, where armlet ignores empty segments, and case in all but a name.
fn normalised(segments: &[&str]) -> String {
    segments.iter().fold(String::new(), |mut path, segment| {
        path.push('/');
        match routes::ALL.iter().any(|route| route.path.strip_prefix(&path[1..]) == Some("{name}")) {
            true => path.extend(utf8_percent_encode(segment, NON_ALPHANUMERIC)),
            false => path.extend(form_urlencoded::byte_serialize(segment.to_ascii_lowercase().as_bytes())),
        }
        path
    })
}

fn no_such_route(request: &Request, allowed: Option<&HeaderValue>) -> ArmError {
    let hint = match allowed.and_then(|methods| methods.to_str().ok()) {
        Some(methods) => format!("that path takes {}", methods.replace(",HEAD", "").replace(',', " and ")),
        None => "/_armlet/openapi.json lists its routes".into(),
    };
    let message = format!("The control API has no {} {}; {hint}.", request.method, request.path);
    ArmError::new(404, "ArmletNoSuchRoute", message)
}
