import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  base: "./",
  build: {
    assetsInlineLimit: 0,
    // What loads on demand keeps its name from build to build, so that an older page still finds it.
    rolldownOptions: {
      output: {
        assetFileNames({ names, originalFileNames }) {
          if (names[0]?.endsWith(".toml")) return "weights/[name][extname]";
          const isRelaxed = originalFileNames[0]?.includes("generated/relaxed/");
          return `assets/${isRelaxed ? "relaxed" : "[name]"}-[hash][extname]`;
        },
        chunkFileNames({ facadeModuleId }) {
          const language = /\/locales\/([^/]+)\/index\.ts$/.exec(facadeModuleId ?? "")?.[1];
          return language ? `languages/${language}.js` : "assets/[name]-[hash].js";
        },
      },
    },
  },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      manifest: {
        name: "Pentad",
        short_name: "Pentad",
        description: "Play, analyse, review and solve Gomoku, renju and caro",
        theme_color: "#f4f0e8",
        background_color: "#f4f0e8",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
      strategies: "injectManifest",
      srcDir: "src",
      filename: "sw.ts",
      injectManifest: {
        rollupFormat: "iife",
        globPatterns: ["*.html", "assets/*.{css,js,wasm}", "assets/*-latin-wght-*"],
        maximumFileSizeToCacheInBytes: 8 << 20,
      },
    }),
  ],
});
