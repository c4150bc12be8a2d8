//! The flags that name the user's own input validator.

use crate::base::Failure;
use crate::exec::build;
use crate::judge::validator::{Validator, ValidatorProtocol};

#[derive(clap::Args)]
pub struct ValidatorArgs {
    /// Your own program that accepts or rejects an input, which it gets on standard input
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
    /// How the validator tells its verdict [default: testlib]
    #[arg(long, value_name = "PROTOCOL", requires = "validator")]
    validator_protocol: Option<ValidatorProtocol>,
}

impl ValidatorArgs {
    pub fn is_given(&self) -> bool {
        self.validator.is_some()
    }

    pub fn resolve(&self) -> Result<Option<Validator>, Failure> {
        let protocol = self.validator_protocol.unwrap_or_default();
        let program = self.validator.as_deref().map(build::jurys_command).transpose()?;
        Ok(program.map(|program| Validator::new(program, protocol)))
    }
}
