// Holds the page's scripts to the oldest browsers, which package.json lists. Biome checks all the rest.

import compat from "eslint-plugin-compat";

export default [
  {
    ...compat.configs["flat/recommended"],
    files: ["device/**/*.js"],
    languageOptions: { ...compat.configs["flat/recommended"].languageOptions, ecmaVersion: 2021 },
  },
  { files: ["device/web/static/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
