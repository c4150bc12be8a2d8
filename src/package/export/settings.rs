//! A package's YAML files.

use std::io;
use std::path::Path;

use super::contents::{Package, PackageFormat};
use super::subtasks::Subtask;
use crate::files::write_file;
use crate::scoreboard::rounded;

const DEFAULT_OUTPUT_LIMIT_MIB: u64 = 8;

/// The formats know no software licence, and problemtools warns about `unknown`.
const OWN_RIGHTS: &str = concat!(
    "# These two keys cover only the statement, the programs and the data that gridjudge generated,\n",
    "# which you may use under ",
    env!("CARGO_PKG_LICENSE"),
    ". They do not cover the problem's idea and\n",
    "# original samples, which come from the source above, or inputs given with --data.\n",
    "license: permission\n",
    "rights_owner: The gridjudge developers\n",
);

/// A JSON string is a YAML string, whatever it holds.
pub fn yaml_text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Package<'_> {
    pub(super) fn write_settings(&self, root: &Path, title: &str) -> io::Result<()> {
        write_file(&root.join("problem.yaml"), self.metadata(title))?;
        let data = root.join("data");
        match self.format {
            PackageFormat::Icpc => self.write_test_groups(&data),
            PackageFormat::Kattis => {
                if let Some(limit) = self.parts.rules.time.limit {
                    // The legacy format has no key for it, but DOMjudge reads this file.
                    write_file(&root.join(".timelimit"), format!("{}\n", limit.as_secs_f64()))?;
                }
                self.write_legacy_groups(&data)
            }
        }
    }

    fn metadata(&self, title: &str) -> String {
        let is_legacy = self.format == PackageFormat::Kattis;
        let is_interactive = self.parts.interactor.is_some();
        let mut lines = Vec::new();
        lines.extend((!is_legacy).then(|| "problem_format_version: 2025-09".into()));
        lines.extend(match (self.data.subtasks.is_empty(), is_interactive && !is_legacy) {
            (true, false) => None,
            (true, true) => Some("type: interactive".into()),
            (false, false) => Some("type: scoring".into()),
            (false, true) => Some("type: [scoring, interactive]".into()),
        });
        lines.push(format!("name: {}", yaml_text(title)));
        lines.push(format!("uuid: {}", uuid::Uuid::new_v4()));
        lines.push(self.rights(title));
        if is_legacy && self.has_output_validator() {
            lines.push(format!(
                "validation: custom{}",
                if is_interactive { " interactive" } else { "" }
            ));
        }
        let flags = self.comparison_flags();
        if is_legacy && !flags.is_empty() {
            lines.push(format!("validator_flags: {}", flags.join(" ")));
        }
        if is_legacy && !self.data.subtasks.is_empty() {
            lines.push("grading:\n  show_test_data_groups: true".into());
        }
        let limits = self.limits();
        if !limits.is_empty() {
            lines.push(format!("limits:\n  {}", limits.join("\n  ")));
        }
        lines.join("\n") + "\n"
    }

    fn rights(&self, title: &str) -> String {
        if let Some(problem) = self.problem.built_in() {
            return format!("source: {}\n{}", problem.0.texts().origin, OWN_RIGHTS.trim_end());
        }
        let author = yaml_text(
            &self.parts.author.map_or_else(|| format!("The authors of {title}"), String::from),
        );
        let key = if self.format == PackageFormat::Kattis { "author" } else { "credits" };
        format!(
            "{key}: {author}\n# This allows no use but what the owner agrees to.\nlicense: permission\nrights_owner: {author}"
        )
    }

    fn limits(&self) -> Vec<String> {
        let rules = &self.parts.rules;
        let mut limits = Vec::new();
        match (self.format, rules.time.limit) {
            (PackageFormat::Icpc, Some(limit)) => {
                limits.push(format!("time_limit: {:?}", limit.as_secs_f64()));
                // The limit must be a multiple of this.
                limits.extend(
                    (limit.subsec_nanos() > 0)
                        .then(|| format!("time_resolution: {}", limit.as_secs_f64())),
                );
            }
            // The default is 5, which may let a solution pass that is too slow for `test --solutions`.
            (PackageFormat::Kattis, _) if !self.parts.solutions.is_empty() => {
                limits.push(format!("time_multiplier: {}", rules.time.room_below));
            }
            _ => {}
        }
        limits
            .extend(rules.memory_limit.map(|bytes| format!("memory: {}", bytes.div_ceil(1 << 20))));
        // The judges' tools warn of an answer that takes half of the limit.
        let output_limit = ((2 * self.data.longest_answer_bytes) >> 20) + 1;
        limits.extend(
            (output_limit > DEFAULT_OUTPUT_LIMIT_MIB).then(|| format!("output: {output_limit}")),
        );
        limits
    }

    /// What makes Kattis's default validator compare as gridjudge does.
    fn comparison_flags(&self) -> Vec<String> {
        let comparison = self.parts.comparison;
        let mut flags = Vec::new();
        if self.problem.built_in().is_none() && !self.has_output_validator() {
            flags.extend((!comparison.ignores_case).then(|| "case_sensitive".into()));
            if let Some(error) = comparison.tolerance.relative {
                flags.extend(["float_tolerance".into(), format!("{error:e}")]);
            }
        }
        flags
    }

    fn write_test_groups(&self, data: &Path) -> io::Result<()> {
        let flags = self.comparison_flags();
        let for_all = match flags.is_empty() {
            true => String::new(),
            false => format!("output_validator_args: {}\n", serde_json::Value::from(flags)),
        };
        let subtasks = &self.data.subtasks;
        let total = if subtasks.is_empty() {
            String::new()
        } else {
            format!("max_score: {}\n", total_of(subtasks))
        };
        let mut files =
            vec![("sample".into(), for_all.clone()), ("secret".into(), total + &for_all)];
        for subtask @ Subtask { name, points, .. } in subtasks {
            let arguments = serde_json::Value::from(subtask.validator_arguments());
            files.push((
                format!("secret/{name}"),
                format!("max_score: {points}\ninput_validator_args: {arguments}\n{for_all}"),
            ));
        }
        files.retain(|(folder, text): &(String, String)| {
            !text.is_empty() && data.join(folder).is_dir()
        });
        files.iter().try_for_each(|(folder, text)| {
            write_file(&data.join(folder).join("test_group.yaml"), text)
        })
    }

    fn write_legacy_groups(&self, data: &Path) -> io::Result<()> {
        let subtasks = &self.data.subtasks;
        if subtasks.is_empty() {
            return Ok(());
        }
        let total = total_of(subtasks);
        let mut files = vec![
            (
                String::new(),
                format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: ignore_sample\n"),
            ),
            ("sample".into(), "range: 0 0\naccept_score: 0\ngrader_flags: first_error\n".into()),
            ("secret".into(), "grader_flags: first_error accept_if_any_accepted\n".into()),
        ];
        for subtask @ Subtask { name, points, .. } in subtasks {
            let scoring = format!(
                "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min"
            );
            let flags = yaml_text(&subtask.validator_arguments().join(" "));
            files.push((
                format!("secret/{name}"),
                format!("{scoring}\ninput_validator_flags: {flags}\n"),
            ));
        }
        files.retain(|(folder, _)| data.join(folder).is_dir());
        files.iter().try_for_each(|(folder, text)| {
            write_file(&data.join(folder).join("testdata.yaml"), text)
        })
    }
}

fn total_of(subtasks: &[Subtask]) -> f64 {
    rounded(subtasks.iter().map(|subtask| subtask.points).sum())
}
