import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  base: "./",
  build: {
    assetsInlineLimit: 0,
    // What loads on demand keeps its name from build to build, so that an older page still finds it.
    rolldownOptions: {
      output: {
        assetFileNames: ({ names }) =>
          names[0]?.endsWith(".toml") ? "weights/[name][extname]" : "assets/[name]-[hash][extname]",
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
      workbox: {
        clientsClaim: true,
        // The page is its only address, so it must not answer for others under the same path.
        navigateFallback: null,
        ignoreURLParametersMatching: [/.*/],
        globPatterns: [
          "*.html",
          "assets/*.{css,js,wasm}",
          "assets/*-latin-wght-*",
          "weights/freestyle.toml",
        ],
        maximumFileSizeToCacheInBytes: 4 << 20,
        runtimeCaching: [
          {
            urlPattern: /\/(weights|languages)\/[^/]+$/,
            handler: "NetworkFirst",
            options: {
              cacheName: "pentad-parts",
              networkTimeoutSeconds: 4,
              matchOptions: { ignoreVary: true },
            },
          },
          {
            urlPattern: /\.woff2$/,
            handler: "CacheFirst",
            options: { cacheName: "pentad-on-demand", expiration: { maxEntries: 12 } },
          },
        ],
      },
    }),
  ],
});
