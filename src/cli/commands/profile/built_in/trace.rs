//! A profile in Chrome's trace format.

use serde_json::{Value, json};

use crate::profile::stages::{Profile, TimedSpan, stage_name};

pub fn chrome_trace(profile: &Profile) -> String {
    let names = (0..profile.thread_count()).map(|thread| name_event(profile, thread));
    let spans = profile.timings.spans.iter().map(span_event);
    let events: Vec<String> = names.chain(spans).map(|event| event.to_string()).collect();
    format!("{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{}\n]}}\n", events.join(",\n"))
}

fn name_event(profile: &Profile, thread: usize) -> Value {
    let name = profile.thread_name(thread);
    json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": thread + 1, "args": {"name": name}})
}

fn span_event(span: &TimedSpan) -> Value {
    let mut event = json!({
        "ph": "X",
        "name": stage_name(span.stage),
        "pid": 1,
        "tid": span.thread + 1,
        "ts": span.start.as_nanos() as f64 / 1e3,
        "dur": span.length.as_nanos() as f64 / 1e3,
    });
    if !span.cases.is_empty() {
        event["args"] = json!({"first_case": span.cases.start, "last_case": span.cases.end - 1});
    }
    event
}
