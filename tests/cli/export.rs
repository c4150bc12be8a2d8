use crate::support::*;

#[test]
fn a_packages_programs_work_where_they_stand() {
    let desk = Desk::new();
    desk.put("mine/my case.in", "1 2/1 2/2 1").put("feedback/x", "");
    for (target, checker, statement) in [
        ("kattis", "output_validators/check", "problem_statement"),
        ("icpc", "output_validator", "statement"),
    ] {
        desk.run(&format!("export orbs {target} --to {target} --data mine")).exits(0);
        assert!(
            desk.read(&format!("{target}/{statement}/problem.en.tex")).contains("Codeforces 472E")
        );
        assert_eq!(desk.list(&format!("{target}/data/secret")), ["my-case.ans", "my-case.in"]);
        let case = format!("{target}/data/secret/my-case");
        desk.shell(&format!("{target}/input_validators/validate/run < {case}.in")).exits(42);
        for (path, code) in [("1 1 2 1 1", 42), ("-1", 43)] {
            desk.shell(&format!(
                "echo {path} | {target}/{checker}/run {case}.in {case}.ans feedback/"
            ))
            .exits(code);
        }
    }
    let uuid = |package: &str| {
        desk.read(&format!("{package}/problem.yaml"))
            .lines()
            .find(|line| line.starts_with("uuid"))
            .unwrap()
            .to_owned()
    };
    assert_ne!(uuid("kattis"), uuid("icpc"));
}

#[test]
fn a_refused_export_leaves_nothing() {
    let desk = Desk::new();
    desk.put("mine/x.in", "2 2/1 2/3 0/0 0");
    desk.run("export puzzle mine --to kattis").exits(2).says("not an empty folder");
    desk.run("export puzzle new --to kattis --data mine").exits(1).says("odd side");
    desk.run("export puzzle new").exits(2);
    assert_eq!(desk.list(""), ["mine"]);
}
