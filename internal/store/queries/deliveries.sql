-- name: InsertDelivery :execrows
INSERT INTO deliveries (guid, body_digest, event) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: GetDelivery :one
SELECT event, received_at FROM deliveries WHERE guid = $1;
