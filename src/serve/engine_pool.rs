//! The engines that all the games share. Each is used again, so that the transposition tables take a fixed amount of
//! memory.

use super::error::ServerError;
use super::lock;
use hensoku_engine::eval::AnyEvaluator;
use hensoku_engine::search::{DEFAULT_HASH, Engine};
use std::sync::{Arc, Mutex};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Any more searches wait.
const MAX_ENGINES: usize = 8;

pub struct EnginePool {
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Engine>>,
}

impl EnginePool {
    pub fn new() -> Self {
        Self { permits: Arc::new(Semaphore::new(MAX_ENGINES)), idle: Mutex::default() }
    }

    pub fn busy_count(&self) -> usize {
        MAX_ENGINES - self.permits.available_permits()
    }

    /// Waits until an engine is free.
    pub async fn reserve(&self) -> OwnedSemaphorePermit {
        self.permits.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    /// The engine remembers nothing of its last search, but keeps the settings.
    pub fn lend(
        &self,
        _reservation: OwnedSemaphorePermit,
        evaluator: &AnyEvaluator,
        work: impl FnOnce(&mut Engine) -> Result<(), ServerError>,
    ) -> Result<(), ServerError> {
        let idle = lock(&self.idle).pop();
        let mut engine = match idle {
            Some(engine) => engine,
            None => Engine::new(evaluator.clone(), DEFAULT_HASH)?,
        };
        engine.set_evaluator(evaluator);

        let result = work(&mut engine);

        engine.clear();
        lock(&self.idle).push(engine);
        result
    }
}
