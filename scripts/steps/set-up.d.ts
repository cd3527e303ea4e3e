export function install(): Promise<void>;
export function buildCommand(): Promise<void>;
export function buildPages(): Promise<void>;
export function buildEverything(): Promise<void>;
