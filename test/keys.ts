export const TEST_ADMIN_KEY = "test-admin-key-0123456789";
export const TEST_SECRET = "test-secret-0123456789abcdef0123456789abcdef";
