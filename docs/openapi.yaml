openapi: 3.1.0
info:
  title: FaceUp API
  version: '1'
  description: |
    Play solitaire on the same deals as everyone. To try it here, run **POST /players**, paste the token
    into **Authorize**, then run **POST /attempts** and send one of its `legal_moves` to
    **POST /attempts/{id}/moves**. On a site that is by invitation only, get the token from
    [your profile](/profile) instead.

    Times are UTC and durations are whole milliseconds. A daily's date follows the site's own time zone.
    An unknown field in a body is refused.
    Every error reads `{"error": {"code", "message"}}`; a wrong method is `405 method_not_allowed`.
    Replies may gain fields, so ignore those that you do not know.
  license:
    name: MIT
paths:
  /players:
    post:
      operationId: createPlayer
      description: |-
        Needs no sign-in. Keep the token: it is the only way back to this player.

        On a site that is by invitation only it needs a member's token, and makes a bot of theirs.
      summary: Create a player, and get its token
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlayer'
            examples:
              ABotWithAMade-upName:
                value:
                  bot: true
                summary: A bot with a made-up name
              ANamedBot:
                value:
                  name: Deep Deal
                summary: A named bot
      security:
      - token: []
      - {}
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
              examples:
                Reply:
                  value:
                    id: k3v7q2m5x4zr6tbn2wfa
                    name: Deep Deal
                    bot: true
                    token: faceup_Jx3…
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /guests:
    post:
      operationId: createGuest
      description: 'The site''s own way in: a cookie instead of a token. Asking twice
        makes one guest.'
      summary: Become a guest, in a browser
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Players
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: OK
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /me:
    get:
      operationId: getMe
      summary: Get your streaks, statistics and ratings
      tags:
      - Players
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    patch:
      operationId: rename
      summary: Change your name
      tags:
      - Players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewName'
            examples:
              Renamed:
                value:
                  name: Deeper Deal
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: deleteMe
      description: Refused for a registered person, whom a leaked token must not be
        able to erase.
      summary: Delete yourself, with all your games
      tags:
      - Players
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /me/visibility:
    put:
      operationId: setVisibility
      description: Your results stay on the leaderboards either way.
      summary: Make your profile private, or public
      tags:
      - Players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Visibility'
            examples:
              Private:
                value:
                  private: true
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /me/export:
    get:
      operationId: exportMe
      summary: Download everything that is kept about you
      tags:
      - Players
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /me/settings:
    get:
      operationId: getSettings
      summary: Get your settings for the table
      tags:
      - Players
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preferences'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    patch:
      operationId: changeSettings
      description: Those that you leave out stay as they are. It is safe to repeat.
      summary: Change some of your settings
      tags:
      - Players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettingChanges'
            examples:
              ACalmTable:
                value:
                  hide_clock: true
                  felt: blue
                summary: A calm table
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preferences'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tokens:
    get:
      operationId: listTokens
      summary: List your tokens, and your bots'
      tags:
      - Tokens and bots
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    post:
      operationId: createToken
      summary: Create another token
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Tokens and bots
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewToken'
            examples:
              Named:
                value:
                  name: laptop
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenWithSecret'
              examples:
                Reply:
                  value:
                    id: d4hq6zs2c7ybm3ktx5na
                    name: laptop
                    player:
                      id: k3v7q2m5x4zr6tbn2wfa
                      name: Deep Deal
                      bot: true
                    created_at: '2026-12-25T09:30:00.000Z'
                    current: false
                    token: faceup_Jx3…
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tokens/{id}:
    patch:
      operationId: renameToken
      summary: Name a token
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tokens and bots
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenName'
            examples:
              Named:
                value:
                  name: laptop
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: revokeToken
      description: Its sockets close. A bot with no owner is out of reach once its
        last token is gone.
      summary: Revoke a token
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tokens and bots
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tokens/{id}/rotate:
    post:
      operationId: rotateToken
      description: The old secret stops at once, so send an Idempotency-Key in case
        this reply is lost.
      summary: Replace a token's secret
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tokens and bots
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenWithSecret'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /bots:
    get:
      operationId: listBots
      summary: List the bots that you own
      tags:
      - Tokens and bots
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    post:
      operationId: createBot
      description: For registered people. Races between one owner's bots are never
        rated.
      summary: Create a bot that you own
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Tokens and bots
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBot'
            examples:
              Named:
                value:
                  name: Deep Deal
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
              examples:
                Reply:
                  value:
                    id: k3v7q2m5x4zr6tbn2wfa
                    name: Deep Deal
                    bot: true
                    token: faceup_Jx3…
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /bots/{id}:
    delete:
      operationId: deleteBot
      summary: Delete a bot, with its games
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tokens and bots
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /games:
    get:
      operationId: listGames
      summary: List the games on offer, with their rules as data
      tags:
      - Play
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /dailies/{game}/{date}:
    get:
      operationId: getDaily
      summary: Get a daily, without its cards
      parameters:
      - in: path
        name: date
        schema:
          type: string
        required: true
        description: '`today`, or a date such as 2026-12-25.'
        example: today
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      tags:
      - Dailies and leaderboards
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Daily'
              examples:
                Reply:
                  value:
                    game: saratoga
                    date: '2026-12-25'
                    final_at: '2026-12-26T00:30:00.000Z'
                    par: 98
                    par_is_proven: false
                    par_line: null
                    difficulty: 4
                    seed: null
                    attempt: null
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /deals/{game}/{seed}/layout:
    get:
      operationId: exportSeed
      summary: Export a seed's deal, as board text or Solvitaire JSON
      parameters:
      - in: query
        name: format
        schema:
          enum:
          - text
          - solvitaire
          type: string
          default: text
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: path
        name: seed
        schema:
          type: string
        required: true
        example: '1'
      tags:
      - Play
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/SolvitaireLayout'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /attempts:
    get:
      operationId: listAttempts
      summary: Page through your attempts, newest first
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSummaryList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    post:
      operationId: startAttempt
      description: |-
        Give at most one of `daily`, `seed`, `layout` and `difficulty`.

        With none, the deal is a random winnable one. A daily attempt that is still in play
        is returned instead of a new one, with 200.
      summary: Start a game, and its clock
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAttempt'
            examples:
              ANumberedDeal:
                value:
                  game: saratoga
                  seed: '1'
                summary: A numbered deal
              Today'sDaily:
                value:
                  game: saratoga
                  daily: today
                summary: Today's daily
              AHardDeal:
                value:
                  game: bakers-dozen
                  difficulty: 4
                summary: A hard deal
              YourOwn:
                value:
                  game: saratoga
                  layout: |-
                    Talon: QS AS TC QH QC JD 3H KD TS 4H 2D 7S 9C 4D KS 7D 8H KH 6S 7C 2H 2S AD 6D
                    3S
                    5H 8S
                    3D 9D 7H
                    JC 6H 9S 8C
                    TH JH 5D 5S 9H
                    KC TD 4C 3C AC 6C
                    4S JS QD AH 8D 5C 2C
                summary: Your own
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
              examples:
                Reply:
                  value:
                    id: k3v7q2m5x4zr6tbn2wfa
                    game: saratoga
                    mode: practice
                    date: null
                    seed: '1'
                    par: null
                    par_is_proven: false
                    difficulty: null
                    status: playing
                    version: 0
                    moves: 0
                    undos: 0
                    started_at: '2026-12-25T09:30:00.000Z'
                    elapsed_ms: 4211
                    voided: false
                    fair_play: clear
                    awaits_examination: false
                    paused: false
                    paused_ms: 0
                    assisted: false
                    first: false
                    replay: null
                    league: null
                    notice: null
                    stuck: false
                    legal_moves:
                    - 8S-5
                    - 7H-2
                    - 7H-4
                    - 8C-5
                    - 6C-3
                    - draw
                    board:
                      tableau:
                      - - 3S
                      - - 5H
                        - 8S
                      - - 3D
                        - 9D
                        - 7H
                      - - JC
                        - 6H
                        - 9S
                        - 8C
                      - - TH
                        - JH
                        - 5D
                        - 5S
                        - 9H
                      - - KC
                        - TD
                        - 4C
                        - 3C
                        - AC
                        - 6C
                      - - 4S
                        - JS
                        - QD
                        - AH
                        - 8D
                        - 5C
                        - 2C
                      foundations:
                        C: 0
                        D: 0
                        H: 0
                        S: 0
                      stock:
                      - QS
                      - AS
                      - TC
                      - QH
                      - QC
                      - JD
                      - 3H
                      - KD
                      - TS
                      - 4H
                      - 2D
                      - 7S
                      - 9C
                      - 4D
                      - KS
                      - 7D
                      - 8H
                      - KH
                      - 6S
                      - 7C
                      - 2H
                      - 2S
                      - AD
                      - 6D
                      waste: []
                    deal:
                      tableau:
                      - - 3S
                      - - 5H
                        - 8S
                      - - 3D
                        - 9D
                        - 7H
                      - - JC
                        - 6H
                        - 9S
                        - 8C
                      - - TH
                        - JH
                        - 5D
                        - 5S
                        - 9H
                      - - KC
                        - TD
                        - 4C
                        - 3C
                        - AC
                        - 6C
                      - - 4S
                        - JS
                        - QD
                        - AH
                        - 8D
                        - 5C
                        - 2C
                      foundations:
                        C: 0
                        D: 0
                        H: 0
                        S: 0
                      stock:
                      - QS
                      - AS
                      - TC
                      - QH
                      - QC
                      - JD
                      - 3H
                      - KD
                      - TS
                      - 4H
                      - 2D
                      - 7S
                      - 9C
                      - 4D
                      - KS
                      - 7D
                      - 8H
                      - KH
                      - 6S
                      - 7C
                      - 2H
                      - 2S
                      - AD
                      - 6D
                      waste: []
                    line: []
          description: OK
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
              examples:
                Reply:
                  value:
                    id: k3v7q2m5x4zr6tbn2wfa
                    game: saratoga
                    mode: practice
                    date: null
                    seed: '1'
                    par: null
                    par_is_proven: false
                    difficulty: null
                    status: playing
                    version: 0
                    moves: 0
                    undos: 0
                    started_at: '2026-12-25T09:30:00.000Z'
                    elapsed_ms: 4211
                    voided: false
                    fair_play: clear
                    awaits_examination: false
                    paused: false
                    paused_ms: 0
                    assisted: false
                    first: false
                    replay: null
                    league: null
                    notice: null
                    stuck: false
                    legal_moves:
                    - 8S-5
                    - 7H-2
                    - 7H-4
                    - 8C-5
                    - 6C-3
                    - draw
                    board:
                      tableau:
                      - - 3S
                      - - 5H
                        - 8S
                      - - 3D
                        - 9D
                        - 7H
                      - - JC
                        - 6H
                        - 9S
                        - 8C
                      - - TH
                        - JH
                        - 5D
                        - 5S
                        - 9H
                      - - KC
                        - TD
                        - 4C
                        - 3C
                        - AC
                        - 6C
                      - - 4S
                        - JS
                        - QD
                        - AH
                        - 8D
                        - 5C
                        - 2C
                      foundations:
                        C: 0
                        D: 0
                        H: 0
                        S: 0
                      stock:
                      - QS
                      - AS
                      - TC
                      - QH
                      - QC
                      - JD
                      - 3H
                      - KD
                      - TS
                      - 4H
                      - 2D
                      - 7S
                      - 9C
                      - 4D
                      - KS
                      - 7D
                      - 8H
                      - KH
                      - 6S
                      - 7C
                      - 2H
                      - 2S
                      - AD
                      - 6D
                      waste: []
                    deal:
                      tableau:
                      - - 3S
                      - - 5H
                        - 8S
                      - - 3D
                        - 9D
                        - 7H
                      - - JC
                        - 6H
                        - 9S
                        - 8C
                      - - TH
                        - JH
                        - 5D
                        - 5S
                        - 9H
                      - - KC
                        - TD
                        - 4C
                        - 3C
                        - AC
                        - 6C
                      - - 4S
                        - JS
                        - QD
                        - AH
                        - 8D
                        - 5C
                        - 2C
                      foundations:
                        C: 0
                        D: 0
                        H: 0
                        S: 0
                      stock:
                      - QS
                      - AS
                      - TC
                      - QH
                      - QC
                      - JD
                      - 3H
                      - KD
                      - TS
                      - 4H
                      - 2D
                      - 7S
                      - 9C
                      - 4D
                      - KS
                      - 7D
                      - 8H
                      - KH
                      - 6S
                      - 7C
                      - 2H
                      - 2S
                      - AD
                      - 6D
                      waste: []
                    line: []
          description: Created
        '400':
          $ref: '#/components/responses/bad_layout-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}:
    get:
      operationId: getAttempt
      summary: Get an attempt
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/moves:
    post:
      operationId: makeMoves
      description: |-
        The batch is applied whole or not at all, and is stored before the reply is sent.
        Its moves are timed from when the request arrived.

        If a reply is lost, send the same request again: what was applied is skipped.
      summary: Make a batch of moves
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Batch'
            examples:
              ADraw,TakenBack:
                value:
                  version: 0
                  moves:
                  - draw
                  - undo
                summary: A draw, taken back
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
              examples:
                Reply:
                  value:
                    id: k3v7q2m5x4zr6tbn2wfa
                    game: saratoga
                    mode: practice
                    date: null
                    seed: '1'
                    par: null
                    par_is_proven: false
                    difficulty: null
                    status: playing
                    version: 2
                    moves: 0
                    undos: 1
                    started_at: '2026-12-25T09:30:00.000Z'
                    elapsed_ms: 4211
                    voided: false
                    fair_play: clear
                    awaits_examination: false
                    paused: false
                    paused_ms: 0
                    assisted: false
                    first: false
                    replay: null
                    league: null
                    notice: null
                    stuck: false
                    legal_moves:
                    - 8S-5
                    - 7H-2
                    - 7H-4
                    - 8C-5
                    - 6C-3
                    - draw
                    board:
                      tableau:
                      - - 3S
                      - - 5H
                        - 8S
                      - - 3D
                        - 9D
                        - 7H
                      - - JC
                        - 6H
                        - 9S
                        - 8C
                      - - TH
                        - JH
                        - 5D
                        - 5S
                        - 9H
                      - - KC
                        - TD
                        - 4C
                        - 3C
                        - AC
                        - 6C
                      - - 4S
                        - JS
                        - QD
                        - AH
                        - 8D
                        - 5C
                        - 2C
                      foundations:
                        C: 0
                        D: 0
                        H: 0
                        S: 0
                      stock:
                      - QS
                      - AS
                      - TC
                      - QH
                      - QC
                      - JD
                      - 3H
                      - KD
                      - TS
                      - 4H
                      - 2D
                      - 7S
                      - 9C
                      - 4D
                      - KS
                      - 7D
                      - 8H
                      - KH
                      - 6S
                      - 7C
                      - 2H
                      - 2S
                      - AD
                      - 6D
                      waste: []
          description: OK
        '400':
          $ref: '#/components/responses/bad_notation-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/version_conflict-or-attempt_over'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/illegal_move'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/resign:
    post:
      operationId: resign
      description: Resigning twice is no error.
      summary: Resign
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/attempt_over'
        '413':
          $ref: '#/components/responses/too_large'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/pause:
    post:
      operationId: pause
      description: Pausing twice is no error. A game that has been paused sets no
        best time.
      summary: Stop a practice game's clock
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PauseRequest'
            examples:
              AtOnce:
                value: {}
                summary: At once
              UnlessAMoveGetsThereFirst:
                value:
                  version: 2
                summary: Unless a move gets there first
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/attempt_over-or-version_conflict-or-limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/resume:
    post:
      operationId: resume
      description: |-
        Resume before you move: a move restarts the clock too, but its pause counts as play.

        Resuming a game that is not paused is no error.
      summary: Restart a paused game's clock
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResumeRequest'
            examples:
              Now:
                value: {}
              PlayWentOnBeforeThisCouldBeSent:
                value:
                  paused_ms: 60000
                summary: Play went on before this could be sent
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/attempt_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/layout:
    get:
      operationId: exportAttempt
      summary: Export an attempt's deal, as board text or Solvitaire JSON
      parameters:
      - in: query
        name: format
        schema:
          enum:
          - text
          - solvitaire
          type: string
          default: text
          minLength: 1
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/SolvitaireLayout'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /replays/{id}:
    get:
      operationId: getReplay
      summary: Get a finished game's deal and timed actions
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Replays
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /replays/{id}/practice:
    post:
      operationId: practiseFromReplay
      description: |-
        With no body, from where it stopped. This is how an expired game is carried on.

        A line of over 1,000 moves loses the moves that return to an earlier position.
        It is refused if still that long.
      summary: Play on from a point in a replay, as practice
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Replays
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Branch'
            examples:
              AfterTheFirstMove:
                value:
                  moves: 1
                summary: After the first move
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /replays/{id}/layout:
    get:
      operationId: exportReplay
      summary: Export a replay's deal, as board text or Solvitaire JSON
      parameters:
      - in: query
        name: format
        schema:
          enum:
          - text
          - solvitaire
          type: string
          default: text
          minLength: 1
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Replays
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                $ref: '#/components/schemas/SolvitaireLayout'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /analysis:
    post:
      operationId: analysePosition
      description: The position must name its face-down cards, and the verdicts know
        them all.
      summary: Get a verdict on a position, and on every legal move
      tags:
      - Analysis
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Position'
            examples:
              ADeal:
                value:
                  game: freecell
                  position: |-
                    JD KD 2S 4C 3S 6D 6S
                    2D KC KS 5C TD 8S 9C
                    9H 9S 9D TS 4S 8D 2H
                    JC 5S QD QH TH QS 6H
                    5D AD JS 4H 8H 6C
                    7H QC AS AC 2C 3D
                    7C KH AH 4D JH 8C
                    5H 3H 3C 7S 7D TC
                summary: A deal
        required: true
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
              examples:
                Reply:
                  value:
                    verdict: winnable
                    reason: null
                    moves:
                    - move: 7H-F
                      verdict: unwinnable
                      moves_to_win: null
                    - move: 6S-4
                      verdict: winnable
                      moves_to_win: 31
          description: OK
        '202':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PendingAnalysis'
          description: Accepted
        '400':
          $ref: '#/components/responses/bad_layout-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /attempts/{id}/hint:
    post:
      operationId: getHint
      description: Following hints alone always finishes the game. It marks the attempt
        assisted.
      summary: Ask for a move that wins
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              examples:
                Reply:
                  value:
                    verdict: winnable
                    move: 8S-5
                    undo_to: null
                    version: 14
          description: OK
        '202':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pending'
          description: Accepted
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/attempt_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/coach:
    post:
      operationId: askCoach
      description: It may be asked after every move, and names none. It marks the
        attempt assisted.
      summary: Ask whether the game can still be won, and if not, why
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
              examples:
                Reply:
                  value:
                    verdict: unwinnable
                    undo_to: 13
                    reason:
                      code: no_room
                      sentence: '4S can never be uncovered: in any order of play,
                        there is too little room to move QS.'
                      values:
                        stuck:
                        - QS
                        needed:
                        - 4S
                      cards:
                      - QS
                      - 4S
                      stuck:
                      - QS
                    version: 14
          description: OK
        '202':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pending'
          description: Accepted
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/attempt_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/review:
    get:
      operationId: reviewAttempt
      description: Of the line now on the table. It marks an attempt that is in play
        as assisted.
      summary: See where a game was lost, and how far it was from par
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                Reply:
                  value:
                    summary: Move 9 lost the game.
                    moves: 14
                    par: 98
                    over_par: null
                    verdict: unwinnable
                    winnable_until: 8
                    lost_at: 9
                    losing_move: 8S-5
                    cause: mistake
                    reason: null
                    winning_line:
                    - draw
                    - AS-F
                    - …
                    stretches:
                    - first: 1
                      last: 5
                      extra: 0
                    - first: 6
                      last: 8
                      extra: 2
          description: OK
        '202':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pending'
          description: Accepted
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /replays/{id}/review:
    get:
      operationId: reviewReplay
      summary: Review anyone's finished game
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Replays
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                Reply:
                  value:
                    summary: Move 9 lost the game.
                    moves: 14
                    par: 98
                    over_par: null
                    verdict: unwinnable
                    winnable_until: 8
                    lost_at: 9
                    losing_move: 8S-5
                    cause: mistake
                    reason: null
                    winning_line:
                    - draw
                    - AS-F
                    - …
                    stretches:
                    - first: 1
                      last: 5
                      extra: 0
                    - first: 6
                      last: 8
                      extra: 2
          description: OK
        '202':
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pending'
          description: Accepted
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /puzzles/next:
    post:
      operationId: nextPuzzle
      description: |-
        Until you answer it, you get the same one again. While one is being made, the reply
        is `unavailable`.
      summary: Get a puzzle that is new to you, and near your rating
      tags:
      - Puzzles
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextPuzzle'
            examples:
              OfOneGame:
                value:
                  game: freecell
                summary: Of one game
              InARun:
                value:
                  run: true
                summary: In a run
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /puzzles/daily:
    get:
      operationId: getDailyPuzzle
      summary: Get the puzzle of the day
      tags:
      - Puzzles
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /puzzles/{id}:
    get:
      operationId: getPuzzle
      summary: Get a puzzle
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Puzzles
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Puzzle'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /puzzles/{id}/tries:
    post:
      operationId: tryPuzzle
      description: |-
        Any legal line that gets the card home in time is right. Only your first try is rated,
        so this is safe to repeat. A line that is refused is no try.
      summary: Answer a puzzle, and see its solution
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Puzzles
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PuzzleLine'
            examples:
              AskingForTheSolution:
                value:
                  moves: []
                summary: Asking for the solution
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PuzzleOutcome'
          description: OK
        '400':
          $ref: '#/components/responses/bad_notation-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/illegal_move'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races:
    post:
      operationId: createRace
      description: Unless it is hosted, it counts down once at least two are seated
        and all are ready.
      summary: Create a race, and take a seat in it
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Races
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRace'
            examples:
              ForAFriend:
                value:
                  game: bakers-dozen
                summary: For a friend
              ForAGroup:
                value:
                  game: saratoga
                  seats: 8
                  hosted: true
                summary: For a group
              AgainstTheHouse:
                value:
                  game: saratoga
                  opponent: house-easy
                summary: Against the house
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
              examples:
                Reply:
                  value:
                    id: r6wz3n7hc2qkd5vb4mxe
                    url: http://127.0.0.1:8000/race/r6wz3n7hc2qkd5vb4mxe
                    code: K7QM2X
                    game: bakers-dozen
                    kind: invited
                    hosted: false
                    host: null
                    stand_in: null
                    removed: []
                    rated: false
                    voided: false
                    seats: 2
                    time_limit_s: 600
                    status: waiting
                    awaits_deal: false
                    now: '2026-12-25T09:30:00.000Z'
                    ready_by: null
                    starts_at: null
                    ends_at: null
                    closes_at: null
                    viewer: k3v7q2m5x4zr6tbn2wfa
                    attempt: null
                    rematch: null
                    rematch_status: null
                    can_rematch: false
                    racers:
                    - player:
                        id: k3v7q2m5x4zr6tbn2wfa
                        name: Deep Deal
                        bot: true
                      kind: player
                      recording_of: null
                      ready: false
                      connected: true
                      away_since: null
                      status: waiting
                      stopped: false
                      home: 0
                      moves: 0
                      place: null
                      reason: null
                      elapsed_ms: null
                      replay: null
                      score: 0
                      rating: null
                      rating_change: null
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/quick:
    post:
      operationId: quickMatch
      description: To keep your place, hold the race's socket or get the race every
        few seconds.
      summary: Wait for a rated race against a stranger
      tags:
      - Races
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuickMatch'
            examples:
              Saratoga:
                value:
                  game: saratoga
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/running:
    get:
      operationId: listRunningRaces
      description: Quick matches in play, the latest first, but for those of a private
        player.
      summary: Find a race to watch
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Races
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShownRaceList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /races/{id}:
    get:
      operationId: getRace
      summary: Get a race
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
              examples:
                Reply:
                  value:
                    id: r6wz3n7hc2qkd5vb4mxe
                    url: http://127.0.0.1:8000/race/r6wz3n7hc2qkd5vb4mxe
                    code: K7QM2X
                    game: bakers-dozen
                    kind: invited
                    hosted: false
                    host: null
                    stand_in: null
                    removed: []
                    rated: false
                    voided: false
                    seats: 2
                    time_limit_s: 600
                    status: waiting
                    awaits_deal: false
                    now: '2026-12-25T09:30:00.000Z'
                    ready_by: null
                    starts_at: null
                    ends_at: null
                    closes_at: null
                    viewer: k3v7q2m5x4zr6tbn2wfa
                    attempt: null
                    rematch: null
                    rematch_status: null
                    can_rematch: false
                    racers:
                    - player:
                        id: k3v7q2m5x4zr6tbn2wfa
                        name: Deep Deal
                        bot: true
                      kind: player
                      recording_of: null
                      ready: false
                      connected: true
                      away_since: null
                      status: waiting
                      stopped: false
                      home: 0
                      moves: 0
                      place: null
                      reason: null
                      elapsed_ms: null
                      replay: null
                      score: 0
                      rating: null
                      rating_change: null
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /races/{id}/join:
    post:
      operationId: joinRace
      summary: Take a seat
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/race_full-or-race_started'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/ready:
    post:
      operationId: getReady
      summary: Get ready
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/start:
    post:
      operationId: startRace
      summary: As host, start with all who are seated
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached-or-race_started'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/remove:
    post:
      operationId: removeRacer
      summary: As host, remove a racer and keep them out
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenRacer'
            examples:
              ARacer:
                value:
                  player: k3v7q2m5x4zr6tbn2wfa
                summary: A racer
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/race_started'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/readmit:
    post:
      operationId: readmitRacer
      summary: As host, let a removed racer join again
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenRacer'
            examples:
              ARacer:
                value:
                  player: k3v7q2m5x4zr6tbn2wfa
                summary: A racer
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/race_started'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/leave:
    post:
      operationId: leaveRace
      summary: Leave, which after the start is resigning
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/claim:
    post:
      operationId: claimRace
      summary: End the race, when you are ahead of rivals who have been away for a
        minute
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request-or-invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /races/{id}/rematch:
    post:
      operationId: rematch
      summary: Sit down, ready, in the next race
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Races
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/race_full-or-race_started-or-limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /race-codes/{code}:
    get:
      operationId: findRace
      summary: Find an open race by its code
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - Races
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Race'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /queues:
    get:
      operationId: listQueues
      description: In your own league, or with no token in the humans'.
      summary: See how many are waiting for a quick match, in each game
      tags:
      - Races
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QueueList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /ladders/{game}:
    get:
      operationId: getLadder
      summary: Page through a game's ratings
      parameters:
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Races
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderRowList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /players/{id}:
    get:
      operationId: getPlayer
      summary: Get a player's ratings, streaks and replays
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Players
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublicProfile'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /leaderboards/{game}/{period}:
    get:
      operationId: getLeaderboard
      description: Bots are under `league=bots`.
      summary: Page through a leaderboard, and find your own rank
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      - in: path
        name: period
        schema:
          type: string
        required: true
        description: '`today`, a date, `2026-W52`, `2026-12` or `all`.'
        example: today
      tags:
      - Dailies and leaderboards
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              examples:
                Reply:
                  value:
                    period: '2026-12-25'
                    count: 1
                    next: null
                    me: null
                    results:
                    - rank: 1
                      player:
                        id: k3v7q2m5x4zr6tbn2wfa
                        name: Deep Deal
                        bot: true
                      moves: 104
                      undos: 0
                      elapsed_ms: 100000
                      replay: null
                      points: 750
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /leaderboards/{game}/{period}/histogram:
    get:
      operationId: getHistogram
      summary: See how a day's scores are spread
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: path
        name: period
        schema:
          type: string
        required: true
        description: '`today`, a date, `2026-W52`, `2026-12` or `all`.'
        example: today
      tags:
      - Dailies and leaderboards
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BarList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /dailies/{game}/{date}/results.jsonl:
    get:
      operationId: downloadResults
      description: |-
        JSON Lines: the daily, then each row of its four leaderboards.

        `faceup verify` checks it.
      summary: Download a final daily, with its seed, layout and ranked lines
      parameters:
      - in: path
        name: date
        schema:
          type: string
        required: true
        description: '`today`, or a date such as 2026-12-25.'
        example: today
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      tags:
      - Dailies and leaderboards
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/jsonl:
              schema:
                type: string
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /dailies/{game}/{date}/results.csv:
    get:
      operationId: downloadBoard
      description: A name that a spreadsheet would run as a formula gets an apostrophe
        before it.
      summary: Download one of a final daily's leaderboards as CSV
      parameters:
      - in: query
        name: bom
        schema:
          type: boolean
          default: false
        description: Begin with a byte-order mark, without which Excel does not read
          it as UTF-8.
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: date
        schema:
          type: string
        required: true
        description: '`today`, or a date such as 2026-12-25.'
        example: today
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      tags:
      - Dailies and leaderboards
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /clubs:
    get:
      operationId: listClubs
      summary: List your clubs
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OwnClubs'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    post:
      operationId: createClub
      summary: Create a club
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClub'
            examples:
              WithApproval:
                value:
                  name: Friday night
                summary: With approval
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/join:
    post:
      operationId: joinClub
      description: Safe to repeat. While your role is `pending`, `GET /clubs` lists
        it apart.
      summary: Join a club, or ask to
      tags:
      - Clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubCode'
            examples:
              ByItsCode:
                value:
                  code: k3v7q2m5x4zr6tbn2wfa
                summary: By its code
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JoinedClub'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /invitations/{code}:
    get:
      operationId: getInvitation
      summary: See which club a code is for
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - Clubs
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitation'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /clubs/{id}:
    get:
      operationId: getClub
      summary: Get one of your clubs
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    patch:
      operationId: editClub
      description: For admins. What is left out stays as it is.
      summary: Change a club's name, approval or game
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubChanges'
            examples:
              OpenToAnyoneWithTheLink:
                value:
                  approval: false
                summary: Open to anyone with the link
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: deleteClub
      description: For its owner.
      summary: Delete a club, with its tournaments
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/code:
    post:
      operationId: replaceClubCode
      description: For admins. The old link stops working.
      summary: Replace a club's code
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Club'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/members:
    get:
      operationId: listMembers
      description: By role, the longest-standing first. Only admins see those who
        are `pending`.
      summary: Page through a club's members
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemberList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/members/{player}:
    put:
      operationId: setRole
      description: Admins admit, and can step down. The rest is for the owner, who
        stays on as an admin.
      summary: Admit, promote or demote a member, or hand the club over
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRole'
            examples:
              Admit:
                value:
                  role: member
              HandOver:
                value:
                  role: owner
                summary: Hand over
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: removeMember
      description: |-
        It also declines or withdraws a request. Only the owner can remove an admin.

        When the owner leaves, the longest-standing admin, or else member, takes over.
        When the last member leaves, the club is deleted.
      summary: Remove a member, or leave
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/bans:
    get:
      operationId: listBans
      description: For admins.
      summary: Page through a club's bans
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemberList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/bans/{player}:
    put:
      operationId: banMember
      summary: Remove a member or a request, and keep them out
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: liftBan
      summary: Let a banned player ask to join again
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/leaderboards/{game}/{period}:
    get:
      operationId: getClubLeaderboard
      description: As the site's, with its members ranked among themselves.
      summary: Page through a leaderboard, cut down to a club
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      - in: path
        name: period
        schema:
          type: string
        required: true
        description: '`today`, a date, `2026-W52`, `2026-12` or `all`.'
        example: today
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /clubs/{id}/head-to-head/{game}:
    get:
      operationId: getHeadToHead
      description: Over the dailies on which you both rank. They are in the order
        of the all-time board.
      summary: Page through your records against a club's other members
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeadToHeadList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /leaderboards/{game}/{period}/clubs:
    get:
      operationId: listClubPlaces
      description: Only those in which you are on it.
      summary: Find your rank on a leaderboard within each of your clubs
      parameters:
      - in: query
        name: by
        schema:
          enum:
          - time
          - moves
          type: string
          default: time
          minLength: 1
      - in: path
        name: game
        schema:
          type: string
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
        required: true
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          default: humans
          minLength: 1
      - in: path
        name: period
        schema:
          type: string
        required: true
        description: '`today`, a date, `2026-W52`, `2026-12` or `all`.'
        example: today
      tags:
      - Dailies and leaderboards
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClubPlaceList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments:
    get:
      operationId: listTournaments
      description: Your own are those that you made or entered, and your clubs'. The
        soonest come first.
      summary: Page through the site's tournaments and your own
      parameters:
      - in: query
        name: club
        schema:
          type:
          - string
          - 'null'
          minLength: 1
          pattern: ^[a-z0-9]{1,64}$
        description: Only this club's.
      - in: query
        name: league
        schema:
          enum:
          - humans
          - bots
          type: string
          minLength: 1
        description: Of the listed ones. By default, your own.
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Tournaments
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
    post:
      operationId: createTournament
      description: 'If any part is refused, nothing is done: no club is made, and
        no name is changed.'
      summary: Create a tournament
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
            examples:
              AnEvening:
                value:
                  name: Friday night
                  game: saratoga
                  deals: 3
                  duration_s: 1200
                summary: An evening
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}:
    get:
      operationId: getTournament
      summary: Get a tournament
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
    patch:
      operationId: editTournament
      description: What is left out stays as it is. Those that repeat after it follow
        suit.
      summary: Change a tournament before its start
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentChanges'
            examples:
              MoreDeals:
                value:
                  deals: 5
                summary: More deals
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/tournament_started-or-tournament_over-or-limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/join:
    post:
      operationId: joinTournament
      summary: Enter a tournament
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Entering'
            examples:
              AsYouAre:
                value: {}
                summary: As you are
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/tournament_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/leave:
    post:
      operationId: leaveTournament
      description: Your results stay, and joining again resumes them.
      summary: Leave a tournament
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/next:
    post:
      operationId: nextDeal
      description: An attempt still in play is returned instead, with 200. A round
        needs no joining.
      summary: Start the clock on your next deal
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
          description: OK
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AttemptSnapshot'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/not_started-or-no_more_deals-or-tournament_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/cancel:
    post:
      operationId: cancelTournament
      summary: Cancel a tournament
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Cancellation'
            examples:
              OnlyThisOne:
                value: {}
                summary: Only this one
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/tournament_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/standings:
    get:
      operationId: getStandings
      summary: Page through a tournament's standings, and find your own rank
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Tournaments
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /tournaments/{id}/entrants/{player}:
    put:
      operationId: restoreEntrant
      summary: Undo the removal of an entrant
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    delete:
      operationId: removeEntrant
      summary: Remove an entrant, and keep them out
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: path
        name: player
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/fair-play:
    get:
      operationId: getFairPlay
      summary: See whether your win is held, and what was decided
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FairPlay'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /attempts/{id}/appeal:
    post:
      operationId: appeal
      description: It goes to everyone who could count the win. Asking twice is no
        error.
      summary: Ask for a look at your held win
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FairPlay'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /fair-play/{scope}/wins:
    get:
      operationId: listWins
      description: At most 500. Without a player or a day, `all` has a tournament's,
        or the last week's.
      summary: List the wins that you can decide on
      parameters:
      - in: query
        name: date
        schema:
          type: string
          default: ''
        description: 'With `all`: the day of the win, as the site''s dailies count
          days.'
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      - in: query
        name: player
        schema:
          type: string
          default: ''
          maxLength: 64
        description: 'With `all`: a name or an id.'
      - in: path
        name: scope
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
        description: '`site`, or a club''s or a tournament''s id.'
        example: site
      - in: query
        name: show
        schema:
          enum:
          - queue
          - decided
          - all
          type: string
          default: queue
          minLength: 1
        description: '`queue` has appeals, then held wins, then noted ones.'
      tags:
      - Fair play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WinList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /fair-play/{scope}/wins/{win}:
    get:
      operationId: getEvidence
      description: It never holds a card or a move.
      summary: Get a win's evidence
      parameters:
      - in: path
        name: scope
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
        description: '`site`, or a club''s or a tournament''s id.'
        example: site
      - in: path
        name: win
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Fair play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /fair-play/{scope}/wins/{win}/decisions:
    post:
      operationId: decide
      description: |-
        Deciding the same twice records it once. A club's or a tournament's own decision
        stands there, whatever the site's is.
      summary: Count a win, hold it, or undo that
      parameters:
      - in: path
        name: scope
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
        description: '`site`, or a club''s or a tournament''s id.'
        example: site
      - in: path
        name: win
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Fair play
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDecision'
            examples:
              CountIt:
                value:
                  decision: count
                summary: Count it
              HoldIt,UnlessSomeoneHasDecidedFirst:
                value:
                  decision: hold
                  seen: 0
                summary: Hold it, unless someone has decided first
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evidence'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/version_conflict'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /fair-play/{scope}/self-decisions:
    get:
      operationId: listSelfDecisions
      description: For anyone who plays there. The latest 20 of the last 31 days that
        still stand.
      summary: See who has decided on their own win
      parameters:
      - in: path
        name: scope
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
        description: '`site`, or a club''s or a tournament''s id.'
        example: site
      tags:
      - Fair play
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SelfDecisionList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /reports:
    post:
      operationId: report
      description: |-
        Name one of `player`, `club`, `tournament`, `result`, `replay` and `race`.

        Twice makes one.
      summary: Report a name or a result to the site's host
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      tags:
      - Players
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReport'
            examples:
              AName:
                value:
                  player: k3v7q2m5x4zr6tbn2wfa
                summary: A name
              ADaily'sResult:
                value:
                  player: k3v7q2m5x4zr6tbn2wfa
                  game: saratoga
                  date: today
                summary: A daily's result
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
          description: OK
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /tournaments/{id}/results.jsonl:
    get:
      operationId: downloadTournament
      description: |-
        JSON Lines: the tournament, its deals, then each entrant followed by their games.

        `faceup verify` checks it.
      summary: Download a tournament that is over, with its seeds, standings and lines
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            application/jsonl:
              schema:
                type: string
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /tournaments/{id}/results.csv:
    get:
      operationId: downloadStandings
      description: |-
        A row for each entrant, with four columns for each deal.

        A game that does not count has the status `voided` or `too_fast`. A name that a spreadsheet
        would run as a formula gets an apostrophe before it.
      summary: Download the standings of a tournament that is over as CSV
      parameters:
      - in: query
        name: bom
        schema:
          type: boolean
          default: false
        description: Begin with a byte-order mark, without which Excel does not read
          it as UTF-8.
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Tournaments
      security:
      - token: []
      - {}
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/deal_is_live'
        '404':
          $ref: '#/components/responses/not_found'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
  /clubs/{id}/seasons:
    get:
      operationId: listSeasons
      description: The newest come first.
      summary: Page through a club's seasons
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Clubs
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeasonList'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
    post:
      operationId: createSeason
      description: Every member of its league is in each round, with nothing to enter.
      summary: Create a season in a club
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          pattern: ^[!-~]{1,128}$
        description: Random, such as a UUID. A repeat with the same key gets the first
          answer.
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Clubs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeason'
            examples:
              AQuarter:
                value:
                  name: Spring league
                  games:
                  - saratoga
                  every: week
                  rounds: 13
                summary: A quarter
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /seasons/{id}:
    get:
      operationId: getSeason
      summary: Get a season, and the id of its current round
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Seasons
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /seasons/{id}/standings:
    get:
      operationId: getSeasonStandings
      description: Over the rounds that have ended. It lists the members who have
        played one.
      summary: Page through a season's table, and find your own rank
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      - in: query
        name: limit
        schema:
          type: integer
          maximum: 200
          minimum: 1
          default: 50
      - in: query
        name: offset
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          default: 0
      tags:
      - Seasons
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeasonStandings'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '404':
          $ref: '#/components/responses/not_found'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /seasons/{id}/end:
    post:
      operationId: endSeason
      description: A round that is on plays out, and is the last. With no round yet,
        it is cancelled.
      summary: End a season early, and keep its table
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Seasons
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /seasons/{id}/cancel:
    post:
      operationId: cancelSeason
      description: A round that is on is cancelled too, and nobody wins the season.
      summary: Cancel a season
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Seasons
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: OK
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/tournament_over'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
  /seasons/{id}/next:
    post:
      operationId: startNextSeason
      description: It begins when a round would next have come. If it exists, it is
        returned with 200.
      summary: Start the next season, on the same terms
      parameters:
      - in: path
        name: id
        schema:
          type: string
          pattern: ^[a-z0-9]{1,64}$
        required: true
      tags:
      - Seasons
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: OK
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Season'
          description: Created
        '400':
          $ref: '#/components/responses/invalid_request'
        '401':
          $ref: '#/components/responses/not_authenticated'
        '403':
          $ref: '#/components/responses/forbidden-or-csrf_failed'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '429':
          $ref: '#/components/responses/rate_limited'
        '500':
          $ref: '#/components/responses/server_error'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - token: []
components:
  schemas:
    Advice:
      type: object
      properties:
        verdict:
          enum:
          - winnable
          - unwinnable
          - unknown
          type: string
        undo_to:
          type:
          - integer
          - 'null'
          description: 'If unwinnable: undo until `moves` is this, the last position
            known to be winnable.'
        reason:
          oneOf:
          - $ref: '#/components/schemas/LossReason'
          - type: 'null'
          description: Why the position now on the table is lost, if the cards in
            sight give a short proof.
        version:
          type: integer
          description: The attempt's version that the advice is for.
      required:
      - reason
      - undo_to
      - verdict
      - version
    Analysis:
      type: object
      properties:
        verdict:
          enum:
          - winnable
          - unwinnable
          - unknown
          type: string
        reason:
          oneOf:
          - $ref: '#/components/schemas/LossReason'
          - type: 'null'
          description: Why the position is lost, if a short proof was found.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/MoveVerdict'
          description: Every legal move.
      required:
      - moves
      - reason
      - verdict
    Attempt:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        id:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        moves:
          type: integer
          description: The length of the line on the table.
        undos:
          type: integer
        elapsed_ms:
          type: integer
          description: By the server's clock, without pauses.
        paused_ms:
          type: integer
          description: How long it has been paused in all. Only practice can be.
        assisted:
          type: boolean
          description: Whether it had a hint, the coach or a review, or began from
            a replay or a position.
        par_is_proven:
          type: boolean
          description: Whether par is the shortest possible.
        difficulty:
          type:
          - integer
          - 'null'
          description: From 1, the easiest, to 5.
        version:
          type: integer
          description: The actions accepted so far. Send it with the next moves.
        started_at:
          type: string
          format: date-time
        voided:
          type: boolean
          description: Whether the site's admin has voided it.
        fair_play:
          enum:
          - clear
          - held
          type: string
          description: A held win keeps its streak, but is on no leaderboard, and
            its race is not rated.
        awaits_examination:
          type: boolean
          description: True for a moment after a person's win. Until it is false,
            `fair_play` may still change.
        paused:
          type: boolean
          description: Whether its clock is stopped, until a move or `resume`.
        first:
          type: boolean
          description: Whether it is the first try at a daily, the one that sets a
            time.
        replay:
          type:
          - string
          - 'null'
          description: Null while the game is in play or the deal is live.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: Where it counts, if it is ranked.
        notice:
          type:
          - string
          - 'null'
          description: Why it is not ranked or dealt as its player would expect.
        stuck:
          type: boolean
          description: Never true of a position that can be won.
        legal_moves:
          type: array
          items:
            type: string
            minLength: 1
        board:
          $ref: '#/components/schemas/Board'
      required:
      - assisted
      - awaits_examination
      - board
      - date
      - difficulty
      - elapsed_ms
      - fair_play
      - first
      - game
      - id
      - league
      - legal_moves
      - mode
      - moves
      - notice
      - par
      - par_is_proven
      - paused
      - paused_ms
      - replay
      - seed
      - started_at
      - status
      - stuck
      - undos
      - version
      - voided
    AttemptFrame:
      type: object
      properties:
        type:
          enum:
          - attempt
          type: string
        attempt:
          allOf:
          - $ref: '#/components/schemas/Attempt'
          description: The answer to a `moves` frame.
      required:
      - attempt
      - type
    AttemptSnapshot:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        id:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        moves:
          type: integer
          description: The length of the line on the table.
        undos:
          type: integer
        elapsed_ms:
          type: integer
          description: By the server's clock, without pauses.
        paused_ms:
          type: integer
          description: How long it has been paused in all. Only practice can be.
        assisted:
          type: boolean
          description: Whether it had a hint, the coach or a review, or began from
            a replay or a position.
        par_is_proven:
          type: boolean
          description: Whether par is the shortest possible.
        difficulty:
          type:
          - integer
          - 'null'
          description: From 1, the easiest, to 5.
        version:
          type: integer
          description: The actions accepted so far. Send it with the next moves.
        started_at:
          type: string
          format: date-time
        voided:
          type: boolean
          description: Whether the site's admin has voided it.
        fair_play:
          enum:
          - clear
          - held
          type: string
          description: A held win keeps its streak, but is on no leaderboard, and
            its race is not rated.
        awaits_examination:
          type: boolean
          description: True for a moment after a person's win. Until it is false,
            `fair_play` may still change.
        paused:
          type: boolean
          description: Whether its clock is stopped, until a move or `resume`.
        first:
          type: boolean
          description: Whether it is the first try at a daily, the one that sets a
            time.
        replay:
          type:
          - string
          - 'null'
          description: Null while the game is in play or the deal is live.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: Where it counts, if it is ranked.
        notice:
          type:
          - string
          - 'null'
          description: Why it is not ranked or dealt as its player would expect.
        stuck:
          type: boolean
          description: Never true of a position that can be won.
        legal_moves:
          type: array
          items:
            type: string
            minLength: 1
        board:
          $ref: '#/components/schemas/Board'
        revealed:
          type: array
          items:
            type:
            - string
            - 'null'
            minLength: 1
          description: 'Only while `deal` is a view. For each `??` of its columns,
            stock and reserve, in that order: the card if it is in sight now, or else
            null.'
        deal:
          allOf:
          - $ref: '#/components/schemas/Board'
          description: The starting board.
        line:
          type: array
          items:
            type: string
            minLength: 1
          description: The moves from the deal to the board.
      required:
      - assisted
      - awaits_examination
      - board
      - date
      - deal
      - difficulty
      - elapsed_ms
      - fair_play
      - first
      - game
      - id
      - league
      - legal_moves
      - line
      - mode
      - moves
      - notice
      - par
      - par_is_proven
      - paused
      - paused_ms
      - replay
      - seed
      - started_at
      - status
      - stuck
      - undos
      - version
      - voided
    AttemptSummary:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        id:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        moves:
          type: integer
          description: The length of the line on the table.
        undos:
          type: integer
        elapsed_ms:
          type: integer
          description: By the server's clock, without pauses.
        paused_ms:
          type: integer
          description: How long it has been paused in all. Only practice can be.
        assisted:
          type: boolean
          description: Whether it had a hint, the coach or a review, or began from
            a replay or a position.
        par_is_proven:
          type: boolean
          description: Whether par is the shortest possible.
        difficulty:
          type:
          - integer
          - 'null'
          description: From 1, the easiest, to 5.
        version:
          type: integer
          description: The actions accepted so far. Send it with the next moves.
        started_at:
          type: string
          format: date-time
        voided:
          type: boolean
          description: Whether the site's admin has voided it.
        fair_play:
          enum:
          - clear
          - held
          type: string
          description: A held win keeps its streak, but is on no leaderboard, and
            its race is not rated.
        awaits_examination:
          type: boolean
          description: True for a moment after a person's win. Until it is false,
            `fair_play` may still change.
        paused:
          type: boolean
          description: Whether its clock is stopped, until a move or `resume`.
        first:
          type: boolean
          description: Whether it is the first try at a daily, the one that sets a
            time.
        replay:
          type:
          - string
          - 'null'
          description: Null while the game is in play or the deal is live.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: Where it counts, if it is ranked.
        notice:
          type:
          - string
          - 'null'
          description: Why it is not ranked or dealt as its player would expect.
      required:
      - assisted
      - awaits_examination
      - date
      - difficulty
      - elapsed_ms
      - fair_play
      - first
      - game
      - id
      - league
      - mode
      - moves
      - notice
      - par
      - par_is_proven
      - paused
      - paused_ms
      - replay
      - seed
      - started_at
      - status
      - undos
      - version
      - voided
    AttemptSummaryList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/AttemptSummary'
        count:
          type: integer
      required:
      - count
      - next
      - results
    Bar:
      type: object
      properties:
        from:
          type: integer
          description: Its lowest score.
        count:
          type: integer
      required:
      - count
      - from
    BarList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Bar'
      required:
      - next
      - results
    Batch:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The attempt's, before these moves.
        moves:
          type: array
          items:
            type: string
            minLength: 1
          description: Up to 1,000, such as `7H-5`, `7H-C2`, `AS-F`, `draw`, `undo`
            and `restart`.
      required:
      - moves
      - version
      additionalProperties: false
    Board:
      type: object
      properties:
        tableau:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
          description: Columns, each bottom card first.
        foundations:
          type: object
          additionalProperties:
            type: integer
          description: Cards home, by suit.
        stock:
          type: array
          items:
            type: string
            minLength: 1
          description: In drawing order.
        waste:
          type: array
          items:
            type: string
            minLength: 1
          description: The last card is the one that plays.
        cells:
          type: array
          items:
            type:
            - string
            - 'null'
            minLength: 1
          description: Only in a game with cells. A free one is null.
        reserve:
          type: array
          items:
            type: string
            minLength: 1
          description: Only in a game with a reserve. Bottom card first.
        base:
          type: string
          description: 'Only in a game with a reserve: the rank that starts each foundation.'
        face_down:
          type: array
          items:
            type: integer
          description: 'Only in a game that hides cards: how many of each column''s
            lie face down.'
      required:
      - foundations
      - stock
      - tableau
      - waste
    Branch:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Take the line as it stood after this many actions.
        moves:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Keep only this many of its moves.
      additionalProperties: false
    Cancellation:
      type: object
      properties:
        series:
          type: boolean
          description: 'For a repeating one: whether those after it go too. By default
            `false`.'
      additionalProperties: false
    ChosenRacer:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: The racer's player id.
          maxLength: 20
      required:
      - player
      additionalProperties: false
    Club:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        role:
          enum:
          - owner
          - admin
          - member
          - pending
          - banned
          type: string
          description: Yours.
        url:
          type: string
          description: Its page, which only members can open.
        approval:
          type: boolean
        game:
          type:
          - string
          - 'null'
          description: Its daily leads for the members, while it is offered. Null
            follows the featured game.
        size:
          type: integer
          description: How many members it has.
        waiting:
          type:
          - integer
          - 'null'
          description: How many ask to join. Null except for admins.
        code:
          type:
          - string
          - 'null'
          description: Null except for admins.
        invitation_url:
          type:
          - string
          - 'null'
          description: The link that holds the code. Null except for admins.
        calendar_url:
          type: string
          description: Its tournaments as an iCalendar feed, which needs no sign-in
            and ends when you leave.
        created_at:
          type: string
          format: date-time
      required:
      - approval
      - calendar_url
      - code
      - created_at
      - game
      - id
      - invitation_url
      - name
      - role
      - size
      - url
      - waiting
    ClubChanges:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters.
        approval:
          type: boolean
          description: Whether an admin admits each one who asks to join. Turning
            it off admits those who wait.
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          - null
          type:
          - string
          - 'null'
          description: Its daily leads for the members. Null follows the site's featured
            game.
      additionalProperties: false
    ClubCode:
      type: object
      properties:
        code:
          type: string
          minLength: 1
          description: The code, or the whole link.
      required:
      - code
      additionalProperties: false
    ClubPlace:
      type: object
      properties:
        club:
          $ref: '#/components/schemas/NamedClub'
        rank:
          type: integer
        count:
          type: integer
          description: How many of its members are on the leaderboard.
      required:
      - club
      - count
      - rank
    ClubPlaceList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/ClubPlace'
      required:
      - next
      - results
    Daily:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        par_is_proven:
          type: boolean
          description: Whether par is the shortest possible.
        difficulty:
          type:
          - integer
          - 'null'
          description: From 1, the easiest, to 5.
        date:
          type: string
          format: date
        final_at:
          type: string
          format: date-time
          description: When the leaderboards close and the deal stops being live.
        par_line:
          type:
          - array
          - 'null'
          items:
            type: string
            minLength: 1
          description: Null while the deal is live.
        attempt:
          type:
          - string
          - 'null'
          description: Your latest attempt at it.
      required:
      - attempt
      - date
      - difficulty
      - final_at
      - game
      - par
      - par_is_proven
      - par_line
      - seed
    DatedAction:
      type: object
      properties:
        action:
          type: string
        at:
          type: string
          format: date-time
      required:
      - action
      - at
    Decision:
      type: object
      properties:
        decision:
          enum:
          - count
          - hold
          - undo
          type: string
        scope:
          enum:
          - site
          - club
          - tournament
          type: string
        scope_name:
          type:
          - string
          - 'null'
        decider:
          oneOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
          description: Null if their account is deleted. The host is not named to
            a club or a tournament.
        on_own_win:
          type: boolean
        made_at:
          type: string
          format: date-time
      required:
      - decider
      - decision
      - made_at
      - on_own_win
      - scope
      - scope_name
    Device:
      type: object
      properties:
        name:
          type: string
          description: Its browser and system. Empty if it has not been used since
            devices were first listed.
        signed_in_at:
          type:
          - string
          - 'null'
          format: date-time
        used_at:
          type: string
          format: date-time
      required:
      - name
      - signed_in_at
      - used_at
    Entering:
      type: object
      properties:
        player_name:
          type:
          - string
          - 'null'
          minLength: 1
          description: A new name for you, taken only if this succeeds.
      additionalProperties: false
    Error:
      type: object
      properties:
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - error
    ErrorFrame:
      type: object
      properties:
        error:
          $ref: '#/components/schemas/Problem'
        type:
          enum:
          - error
          type: string
      required:
      - error
      - type
    Evidence:
      type: object
      properties:
        id:
          type: string
          description: Its replay has the same id, once the deal is no longer live.
        player:
          $ref: '#/components/schemas/Player'
        game:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        won_at:
          type: string
          format: date-time
        elapsed_ms:
          type: integer
        moves:
          type: integer
        undos:
          type: integer
        state:
          enum:
          - appealed
          - held
          - noted
          - clear
          - counted
          - not_counted
          - pending
          - unexamined
          - voided
          type: string
          description: In this scope. A `noted` win counts, and so does an `unexamined`
            one.
        counts:
          type: boolean
        found:
          type: array
          items:
            enum:
            - copied
            - solver_line
            - machine_pace
            - no_thinking
            - seen_before
            type: string
            x-spec-enum-id: 1ed980cf9f16e5c0
          description: The names of its findings.
        par:
          type:
          - integer
          - 'null'
        first:
          type: boolean
          description: Whether it was a first try at a daily.
        live:
          type: boolean
          description: Whether its deal is, and so has no replay yet.
        appealed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: While its player's appeal waits here.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
        findings_hidden:
          type: boolean
          description: True of your own win, unless you are the site's host.
        pace:
          $ref: '#/components/schemas/Pace'
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
          description: This scope's and the site's, oldest first. For the site, every
            scope's.
        latest_decision:
          type: integer
          description: Changes with each decision in this scope. Send it as `seen`.
      required:
      - appealed_at
      - counts
      - date
      - decisions
      - elapsed_ms
      - findings
      - findings_hidden
      - first
      - found
      - game
      - id
      - latest_decision
      - live
      - mode
      - moves
      - pace
      - par
      - player
      - state
      - undos
      - won_at
    Export:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/ExportedPlayer'
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/ExportedAttempt'
        clubs:
          type: array
          items:
            $ref: '#/components/schemas/ExportedMembership'
        preferences:
          $ref: '#/components/schemas/Preferences'
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Mistake'
        puzzle_tries:
          type: array
          items:
            $ref: '#/components/schemas/PuzzleTry'
          description: Your first try at each puzzle.
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/TournamentTerms'
          description: Those that you created.
        tournament_entries:
          type: array
          items:
            $ref: '#/components/schemas/ExportedEntry'
        reports:
          type: array
          items:
            $ref: '#/components/schemas/Report'
          description: Those that you made.
        examinations:
          type: array
          items:
            $ref: '#/components/schemas/ExportedExamination'
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/ExportedDecision'
          description: On your wins, and those that you made.
        appeals:
          type: array
          items:
            $ref: '#/components/schemas/ExportedAppeal'
        sightings:
          type: array
          items:
            $ref: '#/components/schemas/ExportedSighting'
          description: Where you were dealt the deals that are still live.
        seasons:
          type: array
          items:
            $ref: '#/components/schemas/SeasonTerms'
          description: Those that you created. Your rounds are among your `tournament_entries`.
        bots:
          type: array
          items:
            $ref: '#/components/schemas/PlayerRecord'
          description: The same for each bot that you own.
      required:
      - appeals
      - attempts
      - bots
      - clubs
      - decisions
      - examinations
      - mistakes
      - player
      - preferences
      - puzzle_tries
      - reports
      - seasons
      - sightings
      - tournament_entries
      - tournaments
    ExportedAppeal:
      type: object
      properties:
        scope:
          enum:
          - site
          - club
          - tournament
          type: string
        made_at:
          type: string
          format: date-time
        attempt:
          type: string
        answered_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - answered_at
      - attempt
      - made_at
      - scope
    ExportedAttempt:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        id:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        moves:
          type: integer
          description: The length of the line on the table.
        undos:
          type: integer
        elapsed_ms:
          type: integer
          description: By the server's clock, without pauses.
        paused_ms:
          type: integer
          description: How long it has been paused in all. Only practice can be.
        assisted:
          type: boolean
          description: Whether it had a hint, the coach or a review, or began from
            a replay or a position.
        par_is_proven:
          type: boolean
          description: Whether par is the shortest possible.
        difficulty:
          type:
          - integer
          - 'null'
          description: From 1, the easiest, to 5.
        version:
          type: integer
          description: The actions accepted so far. Send it with the next moves.
        started_at:
          type: string
          format: date-time
        voided:
          type: boolean
          description: Whether the site's admin has voided it.
        fair_play:
          enum:
          - clear
          - held
          type: string
          description: A held win keeps its streak, but is on no leaderboard, and
            its race is not rated.
        awaits_examination:
          type: boolean
          description: True for a moment after a person's win. Until it is false,
            `fair_play` may still change.
        paused:
          type: boolean
          description: Whether its clock is stopped, until a move or `resume`.
        first:
          type: boolean
          description: Whether it is the first try at a daily, the one that sets a
            time.
        replay:
          type:
          - string
          - 'null'
          description: Null while the game is in play or the deal is live.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: Where it counts, if it is ranked.
        notice:
          type:
          - string
          - 'null'
          description: Why it is not ranked or dealt as its player would expect.
        deal:
          $ref: '#/components/schemas/Board'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/DatedAction'
        pauses:
          type: array
          items:
            $ref: '#/components/schemas/Pause'
      required:
      - actions
      - assisted
      - awaits_examination
      - date
      - deal
      - difficulty
      - elapsed_ms
      - fair_play
      - first
      - game
      - id
      - league
      - mode
      - moves
      - notice
      - par
      - par_is_proven
      - paused
      - paused_ms
      - pauses
      - replay
      - seed
      - started_at
      - status
      - undos
      - version
      - voided
    ExportedDecision:
      type: object
      properties:
        scope:
          enum:
          - site
          - club
          - tournament
          type: string
        made_at:
          type: string
          format: date-time
        attempt:
          type:
          - string
          - 'null'
          description: Null if the win is another player's.
        by_you:
          type: boolean
        counts:
          type:
          - boolean
          - 'null'
          description: Null undid the decision before it.
      required:
      - attempt
      - by_you
      - counts
      - made_at
      - scope
    ExportedEntry:
      type: object
      properties:
        tournament:
          type: string
        name:
          type:
          - string
          - 'null'
          description: Null for a club that you are no longer in.
        status:
          type: string
        attempts:
          type: array
          items:
            type: string
            minLength: 1
          description: In the order of its deals.
      required:
      - attempts
      - name
      - status
      - tournament
    ExportedExamination:
      type: object
      properties:
        attempt:
          type: string
        findings:
          type:
          - array
          - 'null'
          items:
            type: string
            minLength: 1
          description: Their names. Null while the deal is live.
      required:
      - attempt
      - findings
    ExportedMembership:
      type: object
      properties:
        club:
          type: string
        name:
          type:
          - string
          - 'null'
          description: Null where you are banned.
        role:
          enum:
          - owner
          - admin
          - member
          - pending
          - banned
          type: string
        since:
          type: string
          format: date-time
      required:
      - club
      - name
      - role
      - since
    ExportedPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: Fixed for good. It decides the league.
        registered:
          type: boolean
        private:
          type: boolean
          description: Whether your profile shows others only your name.
        name_locked:
          type: boolean
          description: Whether the site's host has locked your name.
        ratings:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          description: By game.
        streaks:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Streak'
          description: By game, and under `all`.
        statistics:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Statistics'
          description: By game.
        puzzles:
          $ref: '#/components/schemas/PuzzleRecord'
        created_at:
          type: string
          format: date-time
        tokens:
          type: array
          items:
            $ref: '#/components/schemas/StoredToken'
        devices:
          type: array
          items:
            $ref: '#/components/schemas/Device'
        bots:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        former_names:
          type: array
          items:
            type: string
            minLength: 1
          description: Those that the host took away.
      required:
      - bot
      - bots
      - created_at
      - devices
      - former_names
      - id
      - name
      - name_locked
      - private
      - puzzles
      - ratings
      - registered
      - statistics
      - streaks
      - tokens
    ExportedSighting:
      type: object
      properties:
        attempt:
          type: string
        network:
          type: string
          description: A keyed hash of your address, or empty.
        browser:
          type: string
          description: A keyed hash of your browser's cookie, or empty.
      required:
      - attempt
      - browser
      - network
    FairPlay:
      type: object
      properties:
        fair_play:
          enum:
          - clear
          - held
          type: string
        awaits_examination:
          type: boolean
          description: If so, ask again in a moment.
        notices:
          type: array
          items:
            $ref: '#/components/schemas/HoldNotice'
          description: Empty unless the win is held somewhere, or once was.
        can_appeal:
          type: boolean
      required:
      - awaits_examination
      - can_appeal
      - fair_play
      - notices
    Finding:
      type: object
      properties:
        name:
          enum:
          - copied
          - solver_line
          - machine_pace
          - no_thinking
          - seen_before
          type: string
        strength:
          enum:
          - weak
          - strong
          type: string
        message:
          type: string
      required:
      - message
      - name
      - strength
    Game:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
      required:
      - id
      - name
      - rules
    GameList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: Always null, as they all fit on one page.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        featured:
          type: string
          description: The id of the game whose daily leads the site today.
      required:
      - featured
      - next
      - results
    HeadToHead:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        won:
          type: integer
          description: Days on which you did better than they did.
        lost:
          type: integer
        tied:
          type: integer
      required:
      - lost
      - player
      - tied
      - won
    HeadToHeadList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/HeadToHead'
        count:
          type: integer
      required:
      - count
      - next
      - results
    Hint:
      type: object
      properties:
        verdict:
          enum:
          - winnable
          - unwinnable
          - unknown
          type: string
        move:
          type:
          - string
          - 'null'
          description: 'If winnable: a move on a winning line.'
        undo_to:
          type:
          - integer
          - 'null'
          description: 'If unwinnable: undo until `moves` is this, the last position
            known to be winnable.'
        version:
          type: integer
          description: The attempt's version that the hint is for.
      required:
      - move
      - undo_to
      - verdict
      - version
    HoldNotice:
      type: object
      properties:
        club:
          oneOf:
          - $ref: '#/components/schemas/NamedClub'
          - type: 'null'
          description: If it is true only in this club.
        stage:
          enum:
          - held
          - appealed
          - counted
          - not_counted
          type: string
        message:
          type: string
      required:
      - club
      - message
      - stage
    Invitation:
      type: object
      properties:
        name:
          type: string
        size:
          type: integer
      required:
      - name
      - size
    JoinedClub:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        role:
          enum:
          - owner
          - admin
          - member
          - pending
          - banned
          type: string
          description: Yours.
      required:
      - id
      - name
      - role
    LadderRow:
      type: object
      properties:
        rating:
          type: integer
          description: A newcomer has 1500.
        provisional:
          type: boolean
        races:
          type: integer
        rank:
          type: integer
        player:
          $ref: '#/components/schemas/Player'
      required:
      - player
      - provisional
      - races
      - rank
      - rating
    LadderRowList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/LadderRow'
        count:
          type: integer
      required:
      - count
      - next
      - results
    Leaderboard:
      type: object
      properties:
        period:
          type: string
        count:
          type: integer
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        me:
          oneOf:
          - $ref: '#/components/schemas/LeaderboardRow'
          - type: 'null'
        results:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardRow'
      required:
      - count
      - me
      - next
      - period
      - results
    LeaderboardRow:
      type: object
      properties:
        rank:
          type: integer
          description: 'Equal scores share one: 1, 2, 2, 4.'
        player:
          $ref: '#/components/schemas/Player'
        points:
          type: integer
        moves:
          type: integer
          description: On a day's leaderboard.
        undos:
          type: integer
          description: On a day's leaderboard.
        elapsed_ms:
          type: integer
          description: On a day's leaderboard.
        replay:
          type:
          - string
          - 'null'
          description: On a day's leaderboard. Null until it is final.
      required:
      - player
      - points
      - rank
    LossReason:
      type: object
      properties:
        code:
          enum:
          - no_host
          - buries_its_hosts
          - hosts_taken
          - deadlock
          - deadlock_with_hosts_taken
          - large_deadlock
          - no_room
          - dead_end
          type: string
        sentence:
          type: string
          description: Its cards are written as in a move, such as `TD`.
        values:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
              minLength: 1
          description: The cards that the sentence names, by their part in it.
        cards:
          type: array
          items:
            type: string
            minLength: 1
          description: The cards to light.
        stuck:
          type: array
          items:
            type: string
            minLength: 1
          description: Those of `cards` that can never move.
      required:
      - cards
      - code
      - sentence
      - stuck
      - values
    Member:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        role:
          enum:
          - owner
          - admin
          - member
          - pending
          - banned
          type: string
        since:
          type: string
          format: date-time
          description: When they were admitted, or else asked or were banned.
      required:
      - player
      - role
      - since
    MemberList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
        count:
          type: integer
      required:
      - count
      - next
      - results
    Mistake:
      type: object
      properties:
        attempt:
          type: string
          description: The game that was lost.
        game:
          type: string
        lost_at:
          type: integer
          description: The losing move's number.
        board:
          allOf:
          - $ref: '#/components/schemas/Board'
          description: Just before that move.
        won:
          type: boolean
          description: Whether you have since won from there.
      required:
      - attempt
      - board
      - game
      - lost_at
      - won
    MoveVerdict:
      type: object
      properties:
        move:
          type: string
        verdict:
          enum:
          - winnable
          - unwinnable
          - unknown
          type: string
          description: Of the position after the move.
        moves_to_win:
          type:
          - integer
          - 'null'
          description: 'If winnable: the length of a win that starts with this move.
            A shorter one may exist.'
      required:
      - move
      - moves_to_win
      - verdict
    NamedClub:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    NewAttempt:
      type: object
      properties:
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        daily:
          type:
          - string
          - 'null'
          minLength: 1
          description: '`today`, or a date.'
        seed:
          oneOf:
          - type: string
          - type: integer
            minimum: 0
          - type: 'null'
          minLength: 1
          description: 1 to 64 of a-z, 0-9 and hyphens.
        layout:
          type:
          - string
          - 'null'
          minLength: 1
          description: A deal or a position, as board text or JSON.
        difficulty:
          type:
          - integer
          - 'null'
          maximum: 5
          minimum: 1
          description: A random winnable deal of this level.
      required:
      - game
      additionalProperties: false
    NewBot:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          description: Up to 32 characters. By default one is made up.
      additionalProperties: false
    NewClub:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters.
        approval:
          type: boolean
          description: Whether an admin admits each one who asks to join. By default
            `true`.
      required:
      - name
      additionalProperties: false
    NewDecision:
      type: object
      properties:
        decision:
          enum:
          - count
          - hold
          - undo
          type: string
          description: '`undo` takes back this scope''s decision.'
        seen:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The win's `latest_decision`, to be refused if another has been
            made since.
      required:
      - decision
      additionalProperties: false
    NewName:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters, and unlike any other player's.
      required:
      - name
      additionalProperties: false
    NewPlayer:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          description: Up to 32 characters. By default one is made up.
        bot:
          type: boolean
          description: False for a person's own client. By default `true`.
      additionalProperties: false
    NewRace:
      type: object
      properties:
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        seats:
          type: integer
          maximum: 8
          minimum: 2
          description: By default `2`.
        time_limit_s:
          type: integer
          maximum: 3600
          minimum: 1
          description: By default `600`.
        opponent:
          enum:
          - house-easy
          - house-medium
          - house-hard
          - ghost
          - null
          type:
          - string
          - 'null'
          description: Race the house bot or a recording, at once.
        hosted:
          type: boolean
          description: You choose when it starts, and can remove racers until then.
            By default `false`.
      required:
      - game
      additionalProperties: false
    NewReport:
      type: object
      properties:
        player:
          type: string
          minLength: 1
          description: Reports their name, or with `game` and `date` their win of
            that daily.
          pattern: ^[a-z0-9]{1,64}$
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        date:
          type: string
          minLength: 1
          description: A daily's date, or `today`.
          pattern: ^(today|\d{4}-\d\d-\d\d)$
        by:
          enum:
          - time
          - moves
          type: string
          description: That daily's leaderboard. Needed if they have a different game
            on each.
        result:
          type: string
          minLength: 1
          description: Reports that win of a daily, by the id in its shared link.
          pattern: ^[a-z0-9]{1,64}$
        club:
          type: string
          minLength: 1
          description: Reports its name.
          pattern: ^[a-z0-9]{1,64}$
        tournament:
          type: string
          minLength: 1
          description: Reports its name.
          pattern: ^[a-z0-9]{1,64}$
        replay:
          type: string
          minLength: 1
          description: Reports that game of a daily, a race or a tournament.
          pattern: ^[a-z0-9]{1,64}$
        race:
          type: string
          minLength: 1
          description: Reports its result.
          pattern: ^[a-z0-9]{1,64}$
        note:
          type: string
          description: For the site's host.
          maxLength: 300
      additionalProperties: false
    NewRole:
      type: object
      properties:
        role:
          enum:
          - owner
          - admin
          - member
          type: string
      required:
      - role
      additionalProperties: false
    NewSeason:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters.
        starts_at:
          type:
          - string
          - 'null'
          minLength: 1
          description: ISO 8601, within a year; null is now. With no offset, it is
            in `time_zone`.
        by:
          enum:
          - time
          - moves
          type: string
          description: By default `"time"`.
        time_zone:
          type:
          - string
          - 'null'
          minLength: 1
          description: Such as Europe/London. A repeating one keeps its time of day
            there, or in UTC.
        games:
          type: array
          items:
            enum:
            - bakers-dozen
            - saratoga
            - freecell
            - good-measure
            - whitehead
            - klondike
            - klondike-draw-1
            - thumb-and-pouch
            - canfield
            type: string
            x-spec-enum-id: e45807a8191b335b
          description: Played in turn.
          maxItems: 366
          minItems: 1
        every:
          enum:
          - day
          - weekday
          - week
          type: string
          description: A weekday is Monday to Friday, in `time_zone`.
        rounds:
          type: integer
          maximum: 366
          minimum: 1
        counted:
          type:
          - integer
          - 'null'
          minimum: 1
          description: How many of a member's best rounds are added up. By default,
            all.
        deals:
          type: integer
          maximum: 20
          minimum: 1
          description: In each round. By default `1`.
        duration_s:
          type:
          - integer
          - 'null'
          maximum: 2678400
          minimum: 60
          description: Of each round. By default, it lasts until the next.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: By default, your own.
      required:
      - every
      - games
      - name
      - rounds
      additionalProperties: false
    NewToken:
      type: object
      properties:
        name:
          type: string
          description: Up to 32 characters.
        player:
          type:
          - string
          - 'null'
          minLength: 1
          description: One of your bots.
      additionalProperties: false
    NewTournament:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters.
        starts_at:
          type:
          - string
          - 'null'
          minLength: 1
          description: ISO 8601, within a year; null is now. With no offset, it is
            in `time_zone`.
        by:
          enum:
          - time
          - moves
          type: string
          description: By default `"time"`.
        time_zone:
          type:
          - string
          - 'null'
          minLength: 1
          description: Such as Europe/London. A repeating one keeps its time of day
            there, or in UTC.
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        deals:
          type: integer
          maximum: 200
          minimum: 1
        duration_s:
          type: integer
          maximum: 2678400
          minimum: 60
        difficulty:
          type:
          - integer
          - 'null'
          maximum: 5
          minimum: 1
          description: Of every deal, from 1 to 5.
        repeat:
          enum:
          - daily
          - weekly
          - null
          type:
          - string
          - 'null'
          description: 'In a club: makes a season with no end.'
        player_name:
          type:
          - string
          - 'null'
          minLength: 1
          description: A new name for you, taken only if this succeeds.
        league:
          enum:
          - humans
          - bots
          - null
          type:
          - string
          - 'null'
          description: By default, your own.
        club:
          type:
          - string
          - 'null'
          minLength: 1
          description: One of your clubs. With none, it is open to whoever has its
            link.
          pattern: ^[a-z0-9]{1,64}$
        new_club:
          type:
          - string
          - 'null'
          minLength: 1
          description: 'In place of `club`: the name of one to create.'
        new_club_approval:
          type: boolean
          description: Whether that club's admins admit each one who asks to join.
            By default `true`.
        join:
          type: boolean
          description: Whether you enter it too. By default `false`.
      required:
      - deals
      - duration_s
      - game
      - name
      additionalProperties: false
    NextPuzzle:
      type: object
      properties:
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        run:
          type: boolean
          description: Go on with your run, or begin one. It takes no `game`. By default
            `false`.
      additionalProperties: false
    OwnClubs:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: Always null, as they all fit on one page.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Club'
        pending:
          type: array
          items:
            $ref: '#/components/schemas/JoinedClub'
          description: Those that have yet to admit you.
      required:
      - next
      - pending
      - results
    Pace:
      type: object
      properties:
        actions:
          type: integer
        actions_per_bar:
          type: integer
          description: The last bar may have fewer.
        first_move_ms:
          type: integer
        typical_wait_ms:
          type: integer
          description: The median, between one action and the next.
        longest_wait_ms:
          type: integer
          description: After the first move.
        bars:
          type: array
          items:
            $ref: '#/components/schemas/PaceBar'
          description: At most 120, in the order of play.
      required:
      - actions
      - actions_per_bar
      - bars
      - first_move_ms
      - longest_wait_ms
      - typical_wait_ms
    PaceBar:
      type: object
      properties:
        typical_ms:
          type: integer
          description: The median wait before its actions.
        longest_ms:
          type: integer
      required:
      - longest_ms
      - typical_ms
    Pause:
      type: object
      properties:
        from_ms:
          type: integer
          description: Since `started_at`.
        to_ms:
          type:
          - integer
          - 'null'
          description: Null if it was never resumed.
      required:
      - from_ms
      - to_ms
    PauseRequest:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Pause only if the attempt is still at this version.
      additionalProperties: false
    Pending:
      type: object
      properties:
        status:
          enum:
          - pending
          type: string
        retry_after:
          type: integer
          description: Seconds until the same call is worth making again.
      required:
      - retry_after
      - status
    PendingAnalysis:
      type: object
      properties:
        status:
          enum:
          - pending
          type: string
        retry_after:
          type: integer
          description: Seconds until the same call is worth making again.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/MoveVerdict'
          description: Those that have been decided so far.
      required:
      - moves
      - retry_after
      - status
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: Fixed for good. It decides the league.
      required:
      - bot
      - id
      - name
    PlayerList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Player'
      required:
      - next
      - results
    PlayerRecord:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/ExportedPlayer'
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/ExportedAttempt'
        clubs:
          type: array
          items:
            $ref: '#/components/schemas/ExportedMembership'
        preferences:
          $ref: '#/components/schemas/Preferences'
        mistakes:
          type: array
          items:
            $ref: '#/components/schemas/Mistake'
        puzzle_tries:
          type: array
          items:
            $ref: '#/components/schemas/PuzzleTry'
          description: Your first try at each puzzle.
        tournaments:
          type: array
          items:
            $ref: '#/components/schemas/TournamentTerms'
          description: Those that you created.
        tournament_entries:
          type: array
          items:
            $ref: '#/components/schemas/ExportedEntry'
        reports:
          type: array
          items:
            $ref: '#/components/schemas/Report'
          description: Those that you made.
        examinations:
          type: array
          items:
            $ref: '#/components/schemas/ExportedExamination'
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/ExportedDecision'
          description: On your wins, and those that you made.
        appeals:
          type: array
          items:
            $ref: '#/components/schemas/ExportedAppeal'
        sightings:
          type: array
          items:
            $ref: '#/components/schemas/ExportedSighting'
          description: Where you were dealt the deals that are still live.
        seasons:
          type: array
          items:
            $ref: '#/components/schemas/SeasonTerms'
          description: Those that you created. Your rounds are among your `tournament_entries`.
      required:
      - appeals
      - attempts
      - clubs
      - decisions
      - examinations
      - mistakes
      - player
      - preferences
      - puzzle_tries
      - reports
      - seasons
      - sightings
      - tournament_entries
      - tournaments
    PlayerWithToken:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: Fixed for good. It decides the league.
        token:
          type: string
          description: Shown only once.
      required:
      - bot
      - id
      - name
      - token
    PongFrame:
      type: object
      properties:
        type:
          enum:
          - pong
          type: string
        now:
          type: string
          format: date-time
          description: The server's clock.
      required:
      - now
      - type
    Position:
      type: object
      properties:
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        position:
          type: string
          minLength: 1
          description: A deal or a position, as board text or JSON.
      required:
      - game
      - position
      additionalProperties: false
    Preferences:
      type: object
      properties:
        settings:
          allOf:
          - $ref: '#/components/schemas/Settings'
          description: Only those that the player has chosen.
        changed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null until the first is chosen.
      required:
      - changed_at
      - settings
    Problem:
      type: object
      properties:
        code:
          enum:
          - invalid_request
          - bad_notation
          - bad_layout
          - not_authenticated
          - csrf_failed
          - deal_is_live
          - forbidden
          - not_found
          - method_not_allowed
          - version_conflict
          - attempt_over
          - race_full
          - race_started
          - limit_reached
          - not_started
          - no_more_deals
          - tournament_started
          - tournament_over
          - too_large
          - illegal_move
          - rate_limited
          - server_error
          - unavailable
          type: string
        message:
          type: string
          description: Names the cause, in words that can be shown to a player.
        field:
          type: string
          description: 'invalid_request: the field at fault.'
        suggestion:
          type: string
          description: 'invalid_request: a free name like the one that is taken.'
        index:
          type: integer
          description: 'bad_notation, illegal_move: the action''s place, from 0.'
        move:
          type: string
          description: 'illegal_move: the action.'
        reason:
          type: string
          description: 'illegal_move: the rule that it breaks, such as wrong_rank.
            More may be added.'
        parameters:
          type: object
          additionalProperties:
            type: string
            minLength: 1
          description: 'illegal_move: the cards and numbers that the message names.'
        line:
          type:
          - integer
          - 'null'
          description: 'bad_layout: the line at fault, from 1.'
        race:
          type: string
          description: 'limit_reached: the id of the race that you are still in.'
        retry_after:
          type: integer
          description: Seconds, as in the Retry-After header.
        awaits_deal:
          type: boolean
          description: 'unavailable: true if the solver is still making the deal.
            It counts as no new game.'
        busy:
          type: boolean
          description: 'unavailable: true if the site has more to do than it can.
            Nothing was done.'
        attempt:
          allOf:
          - $ref: '#/components/schemas/Attempt'
          description: 'version_conflict: as it stands.'
      required:
      - code
      - message
    Profile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: Fixed for good. It decides the league.
        registered:
          type: boolean
        private:
          type: boolean
          description: Whether your profile shows others only your name.
        name_locked:
          type: boolean
          description: Whether the site's host has locked your name.
        ratings:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          description: By game.
        streaks:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Streak'
          description: By game, and under `all`.
        statistics:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Statistics'
          description: By game.
        puzzles:
          $ref: '#/components/schemas/PuzzleRecord'
      required:
      - bot
      - id
      - name
      - name_locked
      - private
      - puzzles
      - ratings
      - registered
      - statistics
      - streaks
    PublicProfile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        bot:
          type: boolean
          description: Fixed for good. It decides the league.
        private:
          type: boolean
          description: If it is, the rest is empty, even to the player.
        ratings:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          description: By game.
        streaks:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Streak'
          description: By game, and under `all`.
        replays:
          type: array
          items:
            $ref: '#/components/schemas/RecentReplay'
          description: Their latest wins and quick matches, on deals that are no longer
            live.
      required:
      - bot
      - id
      - name
      - private
      - ratings
      - replays
      - streaks
    Puzzle:
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        board:
          $ref: '#/components/schemas/Board'
        card:
          type: string
          description: The one to get home.
        moves:
          type: integer
          description: How many it takes. No shorter line does it. A draw is a move.
        rating:
          type: integer
          description: The puzzle's.
      required:
      - board
      - card
      - game
      - id
      - moves
      - rating
    PuzzleLine:
      type: object
      properties:
        moves:
          type: array
          items:
            type: string
            minLength: 1
          description: Send none to ask for the solution.
          maxItems: 100
      required:
      - moves
      additionalProperties: false
    PuzzleOutcome:
      type: object
      properties:
        solved:
          type: boolean
        solution:
          type: array
          items:
            type: string
            minLength: 1
          description: One shortest line, after which the game can still be won.
        themes:
          type: array
          items:
            enum:
            - stock
            - foundation
            - split
            - gap
            - cell
            type: string
            x-spec-enum-id: 36314b8a71b4428e
          description: What that line makes use of.
        rating:
          type: integer
          description: Yours, now.
        rating_change:
          type:
          - integer
          - 'null'
          description: Null unless this is your first try, or a repeat of it.
        run:
          type:
          - integer
          - 'null'
          description: How many you have solved in the run. Null unless this is a
            first try in one.
        best_run:
          type: integer
      required:
      - best_run
      - rating
      - rating_change
      - run
      - solution
      - solved
      - themes
    PuzzleRecord:
      type: object
      properties:
        rating:
          type: integer
        solved:
          type: integer
          description: At the first try.
        best_run:
          type: integer
      required:
      - best_run
      - rating
      - solved
    PuzzleTry:
      type: object
      properties:
        puzzle:
          type: string
        game:
          type: string
        puzzle_rating:
          type: integer
        place_in_run:
          type:
          - integer
          - 'null'
        answered_at:
          type:
          - string
          - 'null'
          format: date-time
        moves:
          type: array
          items:
            type: string
            minLength: 1
        solved:
          type: boolean
        rating_change:
          type: integer
      required:
      - answered_at
      - game
      - moves
      - place_in_run
      - puzzle
      - puzzle_rating
      - rating_change
      - solved
    Queue:
      type: object
      properties:
        game:
          type: string
        waiting:
          type: integer
          description: Not counting you.
      required:
      - game
      - waiting
    QueueList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Queue'
      required:
      - next
      - results
    QuickMatch:
      type: object
      properties:
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
      required:
      - game
      additionalProperties: false
    Race:
      type: object
      properties:
        id:
          type: string
          description: After a quick match is paired, this may differ from the id
            asked for.
        code:
          type:
          - string
          - 'null'
          description: An invited race's short code.
        game:
          type: string
        kind:
          enum:
          - invited
          - quick
          - house
          - ghost
          type: string
        hosted:
          type: boolean
          description: It starts when its host says so.
        host:
          type:
          - string
          - 'null'
          description: The id of the racer who can start it, and remove others.
        stand_in:
          type:
          - string
          - 'null'
          description: The id of the racer who can do the same, while the host is
            away from the lobby.
        removed:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          description: Until the race is over. Its host and stand-in see them all,
            and others only themselves.
        rated:
          type: boolean
        voided:
          type: boolean
          description: Voided by the site's admin. Its places stand as they were,
            and count for nothing.
        seats:
          type: integer
        time_limit_s:
          type: integer
        status:
          enum:
          - waiting
          - countdown
          - running
          - finished
          - cancelled
          type: string
        awaits_deal:
          type: boolean
          description: All are ready, or the host has started it, and the solver is
            still making its deal.
        ready_by:
          type:
          - string
          - 'null'
          format: date-time
          description: When those who are not ready lose their seats. Never in a hosted
            race.
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
        ends_at:
          type:
          - string
          - 'null'
          format: date-time
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When those who are away will be placed as they stand.
        rematch:
          type:
          - string
          - 'null'
          description: The race that follows this one.
        rematch_status:
          enum:
          - waiting
          - countdown
          - running
          - finished
          - cancelled
          - null
          type:
          - string
          - 'null'
        can_rematch:
          type: boolean
          description: It is over, and there is still a rival or a ghost to race.
        racers:
          type: array
          items:
            $ref: '#/components/schemas/Racer'
        url:
          type: string
          description: The page to share.
        now:
          type: string
          format: date-time
          description: The server's clock.
        viewer:
          type:
          - string
          - 'null'
          description: Your own player id. Null if you are not signed in.
        attempt:
          type:
          - string
          - 'null'
          description: Your own. Null until the race runs, and for spectators.
      required:
      - attempt
      - awaits_deal
      - can_rematch
      - closes_at
      - code
      - ends_at
      - game
      - host
      - hosted
      - id
      - kind
      - now
      - racers
      - rated
      - ready_by
      - rematch
      - rematch_status
      - removed
      - seats
      - stand_in
      - starts_at
      - status
      - time_limit_s
      - url
      - viewer
      - voided
    RaceFrame:
      type: object
      properties:
        type:
          enum:
          - race
          type: string
        race:
          allOf:
          - $ref: '#/components/schemas/Race'
          description: Sent whole, on each change.
      required:
      - race
      - type
    Racer:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        kind:
          enum:
          - player
          - house
          - ghost
          type: string
        recording_of:
          oneOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
          description: Whose win a ghost replays.
        ready:
          type: boolean
        connected:
          type: boolean
        away_since:
          type:
          - string
          - 'null'
          format: date-time
          description: For one in play who is not connected. A minute later, whoever
            is ahead can claim the race.
        status:
          enum:
          - waiting
          - playing
          - won
          - resigned
          - expired
          type: string
        stopped:
          type: boolean
          description: They resigned only once that could no longer lower their place.
        home:
          type: integer
          description: Cards on the foundations.
        moves:
          type: integer
        place:
          type:
          - integer
          - 'null'
          description: As soon as it is certain, which may be while they play.
        reason:
          enum:
          - finished
          - others_resigned
          - others_away
          - cards_home
          - outrun
          - away
          - resigned
          - null
          type:
          - string
          - 'null'
          description: What decided the place.
        elapsed_ms:
          type:
          - integer
          - 'null'
          description: For a win.
        replay:
          type:
          - string
          - 'null'
          description: Null until the race is over.
        score:
          type: integer
          description: Outright wins in this race and those that it is a rematch of.
        rating:
          oneOf:
          - $ref: '#/components/schemas/Rating'
          - type: 'null'
          description: 'In a quick match: as it stood then.'
        rating_change:
          type:
          - integer
          - 'null'
      required:
      - away_since
      - connected
      - elapsed_ms
      - home
      - kind
      - moves
      - place
      - player
      - rating
      - rating_change
      - ready
      - reason
      - recording_of
      - replay
      - score
      - status
      - stopped
    Rating:
      type: object
      properties:
        rating:
          type: integer
          description: A newcomer has 1500.
        provisional:
          type: boolean
        races:
          type: integer
      required:
      - provisional
      - races
      - rating
    RecentReplay:
      type: object
      properties:
        id:
          type: string
          description: For `GET /replays/{id}`.
        game:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        started_at:
          type: string
          format: date-time
        moves:
          type: integer
        elapsed_ms:
          type: integer
        paused_ms:
          type: integer
        assisted:
          type: boolean
        place:
          type:
          - integer
          - 'null'
          description: In a race.
      required:
      - assisted
      - elapsed_ms
      - game
      - id
      - mode
      - moves
      - paused_ms
      - place
      - started_at
      - status
    Replay:
      type: object
      properties:
        game:
          type: string
        seed:
          type:
          - string
          - 'null'
          description: Null while the deal is live, and for a pasted layout.
        par:
          type:
          - integer
          - 'null'
          description: The shortest line found. Null until the search has run, and
            for a layout like a live deal.
        id:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        moves:
          type: integer
          description: The length of the line on the table.
        undos:
          type: integer
        elapsed_ms:
          type: integer
          description: By the server's clock, without pauses.
        paused_ms:
          type: integer
          description: How long it has been paused in all. Only practice can be.
        assisted:
          type: boolean
          description: Whether it had a hint, the coach or a review, or began from
            a replay or a position.
        player:
          $ref: '#/components/schemas/Player'
        deal:
          $ref: '#/components/schemas/Board'
        actions:
          type: array
          items:
            $ref: '#/components/schemas/TimedAction'
      required:
      - actions
      - assisted
      - date
      - deal
      - elapsed_ms
      - game
      - id
      - mode
      - moves
      - par
      - paused_ms
      - player
      - seed
      - status
      - undos
    Report:
      type: object
      properties:
        id:
          type: string
        about:
          enum:
          - name
          - result
          type: string
        name:
          type:
          - string
          - 'null'
          description: The name, as it was then.
        note:
          type: string
        created_at:
          type: string
          format: date-time
        outcome:
          enum:
          - upheld
          - dismissed
          - null
          type:
          - string
          - 'null'
          description: Null until the host has looked.
      required:
      - about
      - created_at
      - id
      - name
      - note
      - outcome
    ResumeRequest:
      type: object
      properties:
        paused_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The attempt's `paused_ms` when play went on. It can only shorten
            the pause.
      additionalProperties: false
    Review:
      type: object
      properties:
        summary:
          type: string
          description: The finding, as a sentence.
        moves:
          type: integer
        verdict:
          enum:
          - winnable
          - unwinnable
          - unknown
          type: string
          description: Of the last position.
        winnable_until:
          type:
          - integer
          - 'null'
          description: A win is known after this many moves.
        lost_at:
          type:
          - integer
          - 'null'
          description: The game is proven lost after this many moves.
        losing_move:
          type:
          - string
          - 'null'
          description: Given if `lost_at` is one more than `winnable_until`.
        cause:
          enum:
          - mistake
          - hidden_card
          - unknown
          - null
          type:
          - string
          - 'null'
          description: Given with `losing_move`. With `hidden_card`, it would have
            kept the win had the cards that were yet to be shown lain otherwise.
        reason:
          oneOf:
          - $ref: '#/components/schemas/LossReason'
          - type: 'null'
          description: Why the position after `lost_at` moves is lost, if a short
            proof was found.
        winning_line:
          type:
          - array
          - 'null'
          items:
            type: string
            minLength: 1
          description: A win from `winnable_until`. Null for a won game.
        stretches:
          type: array
          items:
            $ref: '#/components/schemas/Stretch'
        par:
          type:
          - integer
          - 'null'
        over_par:
          type:
          - integer
          - 'null'
          description: For a win. Negative if it beat par.
      required:
      - cause
      - losing_move
      - lost_at
      - moves
      - over_par
      - par
      - reason
      - stretches
      - summary
      - verdict
      - winnable_until
      - winning_line
    Rules:
      type: object
      properties:
        column_sizes:
          type: array
          items:
            type: integer
        dealer:
          enum:
          - rows
          - kings-to-bottom
          - two-aces-home
          - microsoft
          - reserve-and-base
          type: string
          description: How a seed becomes a layout.
        kings_to_bottom:
          type: boolean
          description: Whether the deal shifts Kings to the bottom of their column.
        build:
          enum:
          - any-suit
          - alternate-colours
          - same-colour
          - same-suit
          - other-suit
          type: string
          description: Which cards, one rank higher, a card may go on.
        run:
          enum:
          - any-suit
          - alternate-colours
          - same-colour
          - same-suit
          - other-suit
          - null
          type:
          - string
          - 'null'
          description: How cards must lie on each other to move together. Null if
            they never do.
        moves_runs:
          type: boolean
        run_needs_room:
          type: boolean
          description: Whether a run must be short enough to cross by way of free
            cells and empty columns.
        gap:
          enum:
          - nothing
          - king
          - anything
          - reserve
          type: string
          description: What may fill an empty column.
        draw_count:
          type: integer
          description: 0 in a game with no stock.
        passes:
          enum:
          - none
          - one
          - unlimited
          type: string
          description: How often the stock can be gone through.
        cells:
          type: integer
        foundation_return:
          type: boolean
          description: Whether a foundation's top card may come back.
        hides_cards:
          type: boolean
          description: Whether the stock, and every card that is covered at the deal,
            lies face down.
      required:
      - build
      - cells
      - column_sizes
      - dealer
      - draw_count
      - foundation_return
      - gap
      - hides_cards
      - kings_to_bottom
      - moves_runs
      - passes
      - run
      - run_needs_room
    Season:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - scheduled
          - running
          - finished
          - cancelled
          type: string
        games:
          type: array
          items:
            type: string
            minLength: 1
          description: Played in turn.
        every:
          enum:
          - day
          - weekday
          - week
          type: string
        rounds:
          type:
          - integer
          - 'null'
          description: Null for one with no end, which is what a tournament's `repeat`
            makes.
        counted:
          type:
          - integer
          - 'null'
          description: How many of a member's best rounds are added up. Null if all
            of an endless season's are.
        deals:
          type: integer
        duration_s:
          type:
          - integer
          - 'null'
          description: Null if each round lasts until the next.
        by:
          enum:
          - time
          - moves
          type: string
        league:
          enum:
          - humans
          - bots
          type: string
        time_zone:
          type: string
        starts_at:
          type: string
          format: date-time
        ends_at:
          type:
          - string
          - 'null'
          format: date-time
        url:
          type: string
        club:
          $ref: '#/components/schemas/TournamentClub'
        creator:
          oneOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        tournament:
          type:
          - string
          - 'null'
          description: The id of the round that is on, or else of the next. Null after
            the last.
        next_season:
          type:
          - string
          - 'null'
          description: The id of the one that was started to follow it.
        can_manage:
          type: boolean
          description: Whether you may end or cancel it, and start the next.
      required:
      - by
      - can_manage
      - club
      - counted
      - creator
      - deals
      - duration_s
      - ends_at
      - every
      - games
      - id
      - league
      - name
      - next_season
      - rounds
      - starts_at
      - status
      - time_zone
      - tournament
      - url
    SeasonList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Season'
        count:
          type: integer
      required:
      - count
      - next
      - results
    SeasonStanding:
      type: object
      properties:
        rank:
          type: integer
          description: 'Equal points go to the more round wins, and then share a rank:
            1, 2, 2, 4.'
        previous_rank:
          type:
          - integer
          - 'null'
          description: Before the last round. Null if that was their first.
        player:
          $ref: '#/components/schemas/Player'
        points:
          type: integer
          description: The total of their best `counted` rounds.
        rounds:
          type: integer
          description: How many they have played.
        wins:
          type: integer
          description: How many rounds they came first in.
      required:
      - player
      - points
      - previous_rank
      - rank
      - rounds
      - wins
    SeasonStandings:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/SeasonStanding'
        count:
          type: integer
        me:
          oneOf:
          - $ref: '#/components/schemas/SeasonStanding'
          - type: 'null'
      required:
      - count
      - me
      - next
      - results
    SeasonTerms:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          enum:
          - scheduled
          - running
          - finished
          - cancelled
          type: string
        games:
          type: array
          items:
            type: string
            minLength: 1
          description: Played in turn.
        every:
          enum:
          - day
          - weekday
          - week
          type: string
        rounds:
          type:
          - integer
          - 'null'
          description: Null for one with no end, which is what a tournament's `repeat`
            makes.
        counted:
          type:
          - integer
          - 'null'
          description: How many of a member's best rounds are added up. Null if all
            of an endless season's are.
        deals:
          type: integer
        duration_s:
          type:
          - integer
          - 'null'
          description: Null if each round lasts until the next.
        by:
          enum:
          - time
          - moves
          type: string
        league:
          enum:
          - humans
          - bots
          type: string
        time_zone:
          type: string
        starts_at:
          type: string
          format: date-time
        ends_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - by
      - counted
      - deals
      - duration_s
      - ends_at
      - every
      - games
      - id
      - league
      - name
      - rounds
      - starts_at
      - status
      - time_zone
    SelfDecision:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        game:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        counts:
          type: boolean
        made_at:
          type: string
          format: date-time
      required:
      - counts
      - date
      - game
      - made_at
      - mode
      - player
    SelfDecisionList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/SelfDecision'
      required:
      - next
      - results
    SettingChanges:
      type: object
      properties:
        theme:
          enum:
          - system
          - light
          - dark
          type: string
        felt:
          enum:
          - green
          - blue
          - wine
          - slate
          type: string
        back:
          enum:
          - lattice
          - stripes
          - dots
          - rings
          type: string
        four_colours:
          type: boolean
        large_indices:
          type: boolean
        left_handed:
          type: boolean
        hide_clock:
          type: boolean
        sounds:
          type: boolean
        show_movable:
          type: boolean
        show_hosts:
          type: boolean
        one_tap:
          type: boolean
        auto_play:
          type: boolean
        auto_finish:
          type: boolean
        open_stock:
          type: boolean
      additionalProperties: false
    Settings:
      type: object
      properties:
        theme:
          enum:
          - system
          - light
          - dark
          type: string
        felt:
          enum:
          - green
          - blue
          - wine
          - slate
          type: string
        back:
          enum:
          - lattice
          - stripes
          - dots
          - rings
          type: string
        four_colours:
          type: boolean
        large_indices:
          type: boolean
        left_handed:
          type: boolean
        hide_clock:
          type: boolean
        sounds:
          type: boolean
        show_movable:
          type: boolean
        show_hosts:
          type: boolean
        one_tap:
          type: boolean
        auto_play:
          type: boolean
        auto_finish:
          type: boolean
        open_stock:
          type: boolean
    ShownRace:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
          description: The page to watch it on.
        game:
          type: string
        league:
          enum:
          - humans
          - bots
          type: string
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
        ends_at:
          type:
          - string
          - 'null'
          format: date-time
        racers:
          type: array
          items:
            $ref: '#/components/schemas/ShownRacer'
      required:
      - ends_at
      - game
      - id
      - league
      - racers
      - starts_at
      - url
    ShownRaceList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/ShownRace'
        count:
          type: integer
      required:
      - count
      - next
      - results
    ShownRacer:
      type: object
      properties:
        player:
          $ref: '#/components/schemas/Player'
        home:
          type: integer
      required:
      - home
      - player
    SnapshotFrame:
      type: object
      properties:
        type:
          enum:
          - attempt
          type: string
        attempt:
          allOf:
          - $ref: '#/components/schemas/AttemptSnapshot'
          description: Sent on opening, on `sync` and when a race starts.
      required:
      - attempt
      - type
    SolvitaireLayout:
      type: object
      properties:
        tableau piles:
          type: array
          items:
            type: array
            items:
              type: string
              minLength: 1
          description: Each bottom card first. A face-down card has a lower-case suit.
        stock:
          type: array
          items:
            type: string
            minLength: 1
          description: Drawn from its end.
        waste:
          type: array
          items:
            type: string
            minLength: 1
          description: Bottom card first.
        cells:
          type: array
          items:
            type:
            - string
            - 'null'
            minLength: 1
          description: A free one is null.
        reserve:
          type: array
          items:
            type: string
            minLength: 1
          description: Bottom card first.
        foundations:
          type: array
          items:
            type: string
            minLength: 1
          description: Every card that is home, lowest first.
      required:
      - tableau piles
    Standing:
      type: object
      properties:
        rank:
          type: integer
          description: 'Equal scores share one: 1, 2, 2, 4.'
        player:
          $ref: '#/components/schemas/Player'
        wins:
          type: integer
        elapsed_ms:
          type: integer
          description: The total for those wins.
        moves:
          type: integer
          description: The total for those wins.
        home:
          type: integer
          description: Cards home in the games that have ended. It orders those with
            no win.
        games:
          type: array
          items:
            $ref: '#/components/schemas/TournamentGame'
          description: One for each deal that they have begun. A held win is listed
            only under `me`.
      required:
      - elapsed_ms
      - games
      - home
      - moves
      - player
      - rank
      - wins
    Standings:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        count:
          type: integer
        me:
          oneOf:
          - $ref: '#/components/schemas/Standing'
          - type: 'null'
      required:
      - count
      - me
      - next
      - results
    StandingsFrame:
      type: object
      properties:
        type:
          enum:
          - standings
          type: string
        tournament:
          $ref: '#/components/schemas/Tournament'
        count:
          type: integer
        me:
          oneOf:
          - $ref: '#/components/schemas/Standing'
          - type: 'null'
        results:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: The top 12. Here every row has only its latest 20 games.
      required:
      - count
      - me
      - results
      - tournament
      - type
    Statistics:
      type: object
      properties:
        played:
          type: integer
        won:
          type: integer
        dailies_won:
          type: integer
        win_rate:
          type:
          - number
          - 'null'
          format: double
          description: Of your first game on each deal, leaving out wins with help.
        fewest_moves:
          type:
          - integer
          - 'null'
          description: Of your first game on each deal, leaving out wins with help.
        best_time_ms:
          type:
          - integer
          - 'null'
          description: Of your first game on each deal, leaving out wins with help
            or a pause.
      required:
      - best_time_ms
      - dailies_won
      - fewest_moves
      - played
      - win_rate
      - won
    StoredToken:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          description: You, or one of your bots.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - id
      - name
      - player
    Streak:
      type: object
      properties:
        current:
          type: integer
          description: Days won. One missed day in seven does not break it, or add
            to it.
        best:
          type: integer
      required:
      - best
      - current
    Stretch:
      type: object
      properties:
        first:
          type: integer
          description: A move's number, from 1.
        last:
          type: integer
        extra:
          type: integer
          description: How much longer these moves made the best game that the solver
            can find.
      required:
      - extra
      - first
      - last
    TimedAction:
      type: object
      properties:
        action:
          type: string
        ms:
          type: integer
          description: Since the start, without pauses.
      required:
      - action
      - ms
    Token:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          description: You, or one of your bots.
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: Whether it made this request.
      required:
      - created_at
      - current
      - id
      - name
      - player
    TokenList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
      required:
      - next
      - results
    TokenName:
      type: object
      properties:
        name:
          type: string
          description: Up to 32 characters.
      required:
      - name
      additionalProperties: false
    TokenWithSecret:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        player:
          allOf:
          - $ref: '#/components/schemas/Player'
          description: You, or one of your bots.
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: Whether it made this request.
        token:
          type: string
          description: Shown only once.
      required:
      - created_at
      - current
      - id
      - name
      - player
      - token
    Tournament:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        game:
          type: string
        status:
          enum:
          - scheduled
          - running
          - finished
          - cancelled
          type: string
        deals:
          type: integer
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          format: date-time
        duration_s:
          type: integer
          description: As chosen. One that repeats ends sooner if a clock change brings
            the next one forward.
        by:
          enum:
          - time
          - moves
          type: string
          description: What orders entrants with equal wins.
        league:
          enum:
          - humans
          - bots
          type: string
        difficulty:
          type:
          - integer
          - 'null'
        url:
          type: string
        club:
          oneOf:
          - $ref: '#/components/schemas/TournamentClub'
          - type: 'null'
        club_code:
          type:
          - string
          - 'null'
          description: The code that invites to its club. Null except for the club's
            admins.
        listed:
          type: boolean
          description: Whether it is one of the site's own.
        creator:
          oneOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        season:
          type:
          - string
          - 'null'
          description: The id of the club's season of which it is a round.
        round:
          type:
          - integer
          - 'null'
          description: Its number there, from 1.
        repeat:
          enum:
          - daily
          - weekly
          - null
          type:
          - string
          - 'null'
          description: Null for a season's last round. A round that comes each weekday
            is `daily`.
        time_zone:
          type: string
          description: Where a repeating one keeps its time of day.
        entrants:
          type: integer
        can_manage:
          type: boolean
          description: Whether you may edit or cancel it, and remove entrants.
        entry:
          oneOf:
          - $ref: '#/components/schemas/TournamentEntry'
          - type: 'null'
          description: Your own. In a round that is on or to come, every member of
            its league has one.
      required:
      - by
      - can_manage
      - club
      - club_code
      - creator
      - deals
      - difficulty
      - duration_s
      - ends_at
      - entrants
      - entry
      - game
      - id
      - league
      - listed
      - name
      - repeat
      - round
      - season
      - starts_at
      - status
      - time_zone
      - url
    TournamentChanges:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          description: Up to 32 characters.
        starts_at:
          type:
          - string
          - 'null'
          minLength: 1
          description: ISO 8601, within a year; null is now. With no offset, it is
            in `time_zone`.
        by:
          enum:
          - time
          - moves
          type: string
        time_zone:
          type:
          - string
          - 'null'
          minLength: 1
          description: Such as Europe/London. A repeating one keeps its time of day
            there, or in UTC.
        game:
          enum:
          - bakers-dozen
          - saratoga
          - freecell
          - good-measure
          - whitehead
          - klondike
          - klondike-draw-1
          - thumb-and-pouch
          - canfield
          type: string
        deals:
          type: integer
          maximum: 200
          minimum: 1
        duration_s:
          type: integer
          maximum: 2678400
          minimum: 60
        difficulty:
          type:
          - integer
          - 'null'
          maximum: 5
          minimum: 1
          description: Of every deal, from 1 to 5.
        repeat:
          enum:
          - daily
          - weekly
          - null
          type:
          - string
          - 'null'
          description: 'In a club: makes a season with no end.'
      additionalProperties: false
    TournamentClub:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    TournamentEntry:
      type: object
      properties:
        status:
          enum:
          - entered
          - left
          - removed
          type: string
        started:
          type: integer
          description: How many of the deals you have begun.
        attempt:
          type:
          - string
          - 'null'
          description: The one in play.
      required:
      - attempt
      - started
      - status
    TournamentGame:
      type: object
      properties:
        deal:
          type: integer
          description: Its number, from 1.
        status:
          enum:
          - playing
          - won
          - resigned
          - expired
          type: string
        counts:
          type: boolean
          description: False if it was voided, is held, or was won faster than a human
            can.
        elapsed_ms:
          type:
          - integer
          - 'null'
          description: Null while it is in play, like the next three.
        moves:
          type:
          - integer
          - 'null'
        home:
          type:
          - integer
          - 'null'
          description: Cards on the foundations.
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
        replay:
          type:
          - string
          - 'null'
          description: Null until the tournament is over.
      required:
      - counts
      - deal
      - elapsed_ms
      - ended_at
      - home
      - moves
      - replay
      - status
    TournamentList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        count:
          type: integer
      required:
      - count
      - next
      - results
    TournamentTerms:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        game:
          type: string
        status:
          enum:
          - scheduled
          - running
          - finished
          - cancelled
          type: string
        deals:
          type: integer
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          format: date-time
        duration_s:
          type: integer
          description: As chosen. One that repeats ends sooner if a clock change brings
            the next one forward.
        by:
          enum:
          - time
          - moves
          type: string
          description: What orders entrants with equal wins.
        league:
          enum:
          - humans
          - bots
          type: string
        difficulty:
          type:
          - integer
          - 'null'
      required:
      - by
      - deals
      - difficulty
      - duration_s
      - ends_at
      - game
      - id
      - league
      - name
      - starts_at
      - status
    Visibility:
      type: object
      properties:
        private:
          type: boolean
          description: True shows others only your name.
      required:
      - private
      additionalProperties: false
    Win:
      type: object
      properties:
        id:
          type: string
          description: Its replay has the same id, once the deal is no longer live.
        player:
          $ref: '#/components/schemas/Player'
        game:
          type: string
        mode:
          enum:
          - daily
          - practice
          - race
          - tournament
          type: string
        date:
          type:
          - string
          - 'null'
          format: date
          description: The daily's, in daily mode.
        won_at:
          type: string
          format: date-time
        elapsed_ms:
          type: integer
        moves:
          type: integer
        undos:
          type: integer
        state:
          enum:
          - appealed
          - held
          - noted
          - clear
          - counted
          - not_counted
          - pending
          - unexamined
          - voided
          type: string
          description: In this scope. A `noted` win counts, and so does an `unexamined`
            one.
        counts:
          type: boolean
        found:
          type: array
          items:
            enum:
            - copied
            - solver_line
            - machine_pace
            - no_thinking
            - seen_before
            type: string
            x-spec-enum-id: 1ed980cf9f16e5c0
          description: The names of its findings.
      required:
      - counts
      - date
      - elapsed_ms
      - found
      - game
      - id
      - mode
      - moves
      - player
      - state
      - undos
      - won_at
    WinList:
      type: object
      properties:
        next:
          type:
          - string
          - 'null'
          description: The next page's URL.
        results:
          type: array
          items:
            $ref: '#/components/schemas/Win'
        count:
          type: integer
      required:
      - count
      - next
      - results
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: From POST /players.
  responses:
    invalid_request:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            InvalidRequest:
              value:
                error:
                  code: invalid_request
                  message: 'game: This field is required.'
                  field: game
              summary: invalid_request
      description: '`invalid_request`'
    not_authenticated:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            NotAuthenticated:
              value:
                error:
                  code: not_authenticated
                  message: No player has this token.
              summary: not_authenticated
      description: '`not_authenticated`'
    forbidden-or-csrf_failed:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            Forbidden:
              value:
                error:
                  code: forbidden
                  message: An organiser has removed you from this tournament.
              summary: forbidden
            CsrfFailed:
              value:
                error:
                  code: csrf_failed
                  message: 'CSRF Failed: CSRF token missing. Reload the page.'
              summary: csrf_failed
      description: '`forbidden` or `csrf_failed`'
    too_large:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            TooLarge:
              value:
                error:
                  code: too_large
                  message: A body or frame holds at most 64 KiB.
              summary: too_large
      description: '`too_large`'
    rate_limited:
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            RateLimited:
              value:
                error:
                  code: rate_limited
                  message: Too many moves. Try again in 3 s.
                  retry_after: 3
              summary: rate_limited
      description: '`rate_limited`'
    server_error:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            ServerError:
              value:
                error:
                  code: server_error
                  message: The server failed, and has logged why.
              summary: server_error
      description: '`server_error`'
    unavailable:
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            Unavailable:
              value:
                error:
                  code: unavailable
                  message: The database is not answering. Try again.
                  retry_after: 2
              summary: unavailable
      description: '`unavailable`'
    csrf_failed:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            CsrfFailed:
              value:
                error:
                  code: csrf_failed
                  message: 'CSRF Failed: CSRF token missing. Reload the page.'
              summary: csrf_failed
      description: '`csrf_failed`'
    not_found:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            NotFound:
              value:
                error:
                  code: not_found
                  message: There is nothing at this address.
              summary: not_found
      description: '`not_found`'
    deal_is_live:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            DealIsLive:
              value:
                error:
                  code: deal_is_live
                  message: This deal is live in a daily, a race or a tournament.
              summary: deal_is_live
      description: '`deal_is_live`'
    bad_layout-or-invalid_request:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            BadLayout:
              value:
                error:
                  code: bad_layout
                  message: 'line 2: column 2 needs 4 cards, and has 3'
                  line: 2
              summary: bad_layout
            InvalidRequest:
              value:
                error:
                  code: invalid_request
                  message: 'game: This field is required.'
                  field: game
              summary: invalid_request
      description: '`bad_layout` or `invalid_request`'
    deal_is_live-or-csrf_failed:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            DealIsLive:
              value:
                error:
                  code: deal_is_live
                  message: This deal is live in a daily, a race or a tournament.
              summary: deal_is_live
            CsrfFailed:
              value:
                error:
                  code: csrf_failed
                  message: 'CSRF Failed: CSRF token missing. Reload the page.'
              summary: csrf_failed
      description: '`deal_is_live` or `csrf_failed`'
    bad_notation-or-invalid_request:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            BadNotation:
              value:
                error:
                  code: bad_notation
                  message: '''7H'' is not a move'
                  index: 0
              summary: bad_notation
            InvalidRequest:
              value:
                error:
                  code: invalid_request
                  message: 'game: This field is required.'
                  field: game
              summary: invalid_request
      description: '`bad_notation` or `invalid_request`'
    version_conflict-or-attempt_over:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            VersionConflict:
              value:
                error:
                  code: version_conflict
                  message: The attempt is at version 3, but these moves are for 9.
              summary: version_conflict
            AttemptOver:
              value:
                error:
                  code: attempt_over
                  message: 'This attempt is over: it was won.'
              summary: attempt_over
      description: '`version_conflict` or `attempt_over`'
    illegal_move:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            IllegalMove:
              value:
                error:
                  code: illegal_move
                  message: '9C cannot go on 7H: a card goes on one rank higher'
                  index: 0
                  move: 9C-5
              summary: illegal_move
      description: '`illegal_move`'
    attempt_over:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            AttemptOver:
              value:
                error:
                  code: attempt_over
                  message: 'This attempt is over: it was won.'
              summary: attempt_over
      description: '`attempt_over`'
    attempt_over-or-version_conflict-or-limit_reached:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            AttemptOver:
              value:
                error:
                  code: attempt_over
                  message: 'This attempt is over: it was won.'
              summary: attempt_over
            VersionConflict:
              value:
                error:
                  code: version_conflict
                  message: The attempt is at version 3, but these moves are for 9.
              summary: version_conflict
            LimitReached:
              value:
                error:
                  code: limit_reached
                  message: A club can have 50 tournaments on or to come.
              summary: limit_reached
      description: '`attempt_over` or `version_conflict` or `limit_reached`'
    limit_reached:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            LimitReached:
              value:
                error:
                  code: limit_reached
                  message: A club can have 50 tournaments on or to come.
              summary: limit_reached
      description: '`limit_reached`'
    race_full-or-race_started:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            RaceFull:
              value:
                error:
                  code: race_full
                  message: All 2 seats are taken. You can watch.
              summary: race_full
            RaceStarted:
              value:
                error:
                  code: race_started
                  message: This race has started. You can watch it.
              summary: race_started
      description: '`race_full` or `race_started`'
    invalid_request-or-invalid_request:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            InvalidRequest:
              value:
                error:
                  code: invalid_request
                  message: 'game: This field is required.'
                  field: game
              summary: invalid_request
      description: '`invalid_request` or `invalid_request`'
    limit_reached-or-race_started:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            LimitReached:
              value:
                error:
                  code: limit_reached
                  message: A club can have 50 tournaments on or to come.
              summary: limit_reached
            RaceStarted:
              value:
                error:
                  code: race_started
                  message: This race has started. You can watch it.
              summary: race_started
      description: '`limit_reached` or `race_started`'
    race_started:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            RaceStarted:
              value:
                error:
                  code: race_started
                  message: This race has started. You can watch it.
              summary: race_started
      description: '`race_started`'
    race_full-or-race_started-or-limit_reached:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            RaceFull:
              value:
                error:
                  code: race_full
                  message: All 2 seats are taken. You can watch.
              summary: race_full
            RaceStarted:
              value:
                error:
                  code: race_started
                  message: This race has started. You can watch it.
              summary: race_started
            LimitReached:
              value:
                error:
                  code: limit_reached
                  message: A club can have 50 tournaments on or to come.
              summary: limit_reached
      description: '`race_full` or `race_started` or `limit_reached`'
    forbidden:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            Forbidden:
              value:
                error:
                  code: forbidden
                  message: An organiser has removed you from this tournament.
              summary: forbidden
      description: '`forbidden`'
    tournament_started-or-tournament_over-or-limit_reached:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            TournamentStarted:
              value:
                error:
                  code: tournament_started
                  message: This tournament has started, so its terms stand.
              summary: tournament_started
            TournamentOver:
              value:
                error:
                  code: tournament_over
                  message: This tournament is over.
              summary: tournament_over
            LimitReached:
              value:
                error:
                  code: limit_reached
                  message: A club can have 50 tournaments on or to come.
              summary: limit_reached
      description: '`tournament_started` or `tournament_over` or `limit_reached`'
    tournament_over:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            TournamentOver:
              value:
                error:
                  code: tournament_over
                  message: This tournament is over.
              summary: tournament_over
      description: '`tournament_over`'
    not_started-or-no_more_deals-or-tournament_over:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            NotStarted:
              value:
                error:
                  code: not_started
                  message: This tournament starts at 19:00 UTC on 2026-12-25.
                  retry_after: 60
              summary: not_started
            NoMoreDeals:
              value:
                error:
                  code: no_more_deals
                  message: You have played every deal of this tournament.
              summary: no_more_deals
            TournamentOver:
              value:
                error:
                  code: tournament_over
                  message: This tournament is over.
              summary: tournament_over
      description: '`not_started` or `no_more_deals` or `tournament_over`'
    version_conflict:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
          examples:
            VersionConflict:
              value:
                error:
                  code: version_conflict
                  message: The attempt is at version 3, but these moves are for 9.
              summary: version_conflict
      description: '`version_conflict`'
servers:
- url: /api/v1
tags:
- name: Players
- name: Play
- name: Dailies and leaderboards
- name: Races
- name: Clubs
- name: Tournaments
- name: Seasons
- name: Fair play
- name: Puzzles
- name: Replays
- name: Analysis
- name: Tokens and bots
