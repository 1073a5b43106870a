//! The ways in which a command can fail.

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    File(#[from] flurry::FileError),
    #[error("{0}")]
    NoWay(String),
    #[error(transparent)]
    Diverged(flurry::Notice),
    #[error("cannot write the results: {0}")]
    Output(#[from] std::io::Error),
}

impl Failure {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) | Self::File(_) => 2,
            Self::NoWay(_) | Self::Diverged(_) | Self::Output(_) => 1,
        }
    }
}
