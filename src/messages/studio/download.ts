/** Studio's download page, the same one that its own updater links to. */
export const DOWNLOAD_URL = 'https://github.com/NarraLeaf/NarraLeaf-Studio/releases/latest';
