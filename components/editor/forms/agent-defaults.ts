// The schemas that hold these would bring their validators into the page. A test keeps them equal.

export const COMPRESSION_THRESHOLD = 120_000;

export const PROVIDER_DEFAULTS = { timeout_ms: 3000, max_chars: 4000 };
