export const deepDetails = {};
