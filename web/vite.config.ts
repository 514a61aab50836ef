import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  base: "./",
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      injectRegister: "script-defer",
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
        globPatterns: ["**/*.{html,css,js,wasm}", "**/freestyle-*.toml", "**/*-latin-wght-*"],
        maximumFileSizeToCacheInBytes: 4 << 20,
        runtimeCaching: [
          {
            urlPattern: /\.(toml|woff2)$/,
            handler: "CacheFirst",
            options: { cacheName: "pentad-on-demand", expiration: { maxEntries: 12 } },
          },
        ],
      },
    }),
  ],
});
