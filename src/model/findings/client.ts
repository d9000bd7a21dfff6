export const clientDetails = {};
