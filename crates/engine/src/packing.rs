//! Values in few bytes: postcard's wire format, compressed by DEFLATE.

use serde::Serialize;
use serde::de::DeserializeOwned;

const COMPRESSION_LEVEL: u8 = 6;

/// The bytes are damaged, too large, or of another type. The words follow the name of their file.
#[derive(Debug, thiserror::Error)]
#[error("its contents cannot be unpacked")]
pub struct UnpackError;

/// Serialises and compresses a value.
pub fn pack<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let plain = postcard::to_stdvec(value).expect("the value is plain data");
    miniz_oxide::deflate::compress_to_vec(&plain, COMPRESSION_LEVEL)
}

/// The reverse of `pack`. Refuses what would take more than `limit` bytes once it is decompressed.
pub fn unpack<T: DeserializeOwned>(packed: &[u8], limit: usize) -> Result<T, UnpackError> {
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, limit).map_err(|_| UnpackError)?;
    postcard::from_bytes(&plain).map_err(|_| UnpackError)
}
