//! The public files, which are no part of the project.

pub fn shared(path: &str) -> Vec<u8> {
    let folder = std::env::var("RIFFLE_SHARED").expect("RIFFLE_SHARED names the folder of real files");
    std::fs::read(format!("{folder}/{path}")).unwrap()
}
